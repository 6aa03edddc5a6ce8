package dev.assay.methods.critique.metrics;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Pearson, Spearman (average ranks) and Kendall's tau-b of two columns. It sorts once and then takes a weight for each
 * row, so a bootstrap resample costs no further sort.
 */
public final class Correlator {
    private final double[] x;
    private final double[] y;
    private final int[] xLevel;
    private final int[] yLevel;
    private final int xLevels;
    private final int yLevels;
    private final int[] byX;

    Correlator(double[] x, double[] y) {
        this.x = x;
        this.y = y;
        xLevel = levels(x);
        yLevel = levels(y);
        xLevels = Arrays.stream(xLevel).max().orElse(-1) + 1;
        yLevels = Arrays.stream(yLevel).max().orElse(-1) + 1;
        byX = IntStream.range(0, x.length)
                .mapToLong(i -> (long) xLevel[i] << 32 | i)
                .sorted()
                .mapToInt(key -> (int) key)
                .toArray();
    }

    /** NaN where a side is constant. */
    public static double spearman(double[] x, double[] y) {
        return new Correlator(x, y).all()[1];
    }

    double[] all() {
        return all(row -> 1);
    }

    /** The three coefficients, each NaN where a side is constant. */
    double[] all(IntUnaryOperator weightOf) {
        int[] weights = new int[x.length];
        Arrays.setAll(weights, weightOf);
        double[] xCounts = counts(xLevel, xLevels, weights);
        double[] yCounts = counts(yLevel, yLevels, weights);
        double untied = untiedPairs(xCounts) * untiedPairs(yCounts);
        if (untied == 0) {
            return new double[] {Double.NaN, Double.NaN, Double.NaN};
        }
        return new double[] {
            pearson(x, y, weights),
            pearson(ranks(xLevel, xCounts), ranks(yLevel, yCounts), weights),
            concordance(weights) / Math.sqrt(untied)
        };
    }

    /** Concordant minus discordant pairs, counted with a Fenwick tree over the levels of y. */
    private double concordance(int[] weights) {
        long[] tree = new long[yLevels + 1];
        double balance = 0;
        long seen = 0;
        int from = 0;
        while (from < byX.length) {
            int to = from;
            for (; to < byX.length && xLevel[byX[to]] == xLevel[byX[from]]; to++) {
                int level = yLevel[byX[to]];
                balance += (double) weights[byX[to]] * (below(tree, level) - (seen - below(tree, level + 1)));
            }
            for (; from < to; from++) {
                seen += weights[byX[from]];
                for (int node = yLevel[byX[from]] + 1; node < tree.length; node += node & -node) {
                    tree[node] += weights[byX[from]];
                }
            }
        }
        return balance;
    }

    private static long below(long[] tree, int level) {
        long sum = 0;
        for (int node = level; node > 0; node -= node & -node) {
            sum += tree[node];
        }
        return sum;
    }

    private static double pearson(double[] a, double[] b, int[] weights) {
        double total = 0;
        double aSum = 0;
        double bSum = 0;
        for (int i = 0; i < a.length; i++) {
            total += weights[i];
            aSum += weights[i] * a[i];
            bSum += weights[i] * b[i];
        }
        double aMean = aSum / total;
        double bMean = bSum / total;
        double product = 0;
        double aSquares = 0;
        double bSquares = 0;
        for (int i = 0; i < a.length; i++) {
            product += weights[i] * (a[i] - aMean) * (b[i] - bMean);
            aSquares += weights[i] * (a[i] - aMean) * (a[i] - aMean);
            bSquares += weights[i] * (b[i] - bMean) * (b[i] - bMean);
        }
        return Math.max(-1, Math.min(1, product / Math.sqrt(aSquares * bSquares)));
    }

    private static double[] ranks(int[] levels, double[] counts) {
        double[] middle = new double[counts.length];
        double before = 0;
        for (int level = 0; level < counts.length; level++) {
            middle[level] = before + counts[level] / 2;
            before += counts[level];
        }
        double[] ranks = new double[levels.length];
        Arrays.setAll(ranks, i -> middle[levels[i]]);
        return ranks;
    }

    private static double untiedPairs(double[] counts) {
        double before = 0;
        double pairs = 0;
        for (double count : counts) {
            pairs += before * count;
            before += count;
        }
        return pairs;
    }

    private static double[] counts(int[] levels, int size, int[] weights) {
        double[] counts = new double[size];
        for (int i = 0; i < levels.length; i++) {
            counts[levels[i]] += weights[i];
        }
        return counts;
    }

    /** Each value's place among the distinct values. Adding 0.0 makes -0.0 equal to 0.0. */
    private static int[] levels(double[] values) {
        double[] distinct = Arrays.stream(values)
                .map(value -> value + 0.0)
                .sorted()
                .distinct()
                .toArray();
        return Arrays.stream(values)
                .mapToInt(value -> Arrays.binarySearch(distinct, value + 0.0))
                .toArray();
    }
}
