package dev.assay.scorer.model;

import dev.assay.methods.measures.Measure;
import dev.assay.methods.measures.Measures;
import dev.assay.methods.statistics.Moments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The fast tier's view of some texts, as a sparse matrix. Its columns are the standardised measured values, a constant,
 * and the word slots that two or more of the texts have; one that a single text has could only memorise it.
 */
final class Features {
    static final int DENSE = Measures.COUNT + 1;

    /** In standard deviations. */
    private static final double REACH = 5;

    private final double[][] dense;
    private final int[][] words;
    private final double[] shares;
    private final Moments[] moments =
            Stream.generate(Moments::new).limit(Measures.COUNT).toArray(Moments[]::new);
    private final int[] columnOfSlot = new int[1 << WordHashes.BITS];
    private final int mostWords;
    private int columns = DENSE;

    Features(List<String> texts, int mostWords) {
        this.mostWords = mostWords;
        dense = new double[texts.size()][];
        words = new int[texts.size()][];
        shares = new double[texts.size()];
        int[] firstText = new int[columnOfSlot.length];
        for (int text = 0; text < texts.size(); text++) {
            WordHashes hashes = new WordHashes(mostWords, texts.get(text));
            dense[text] = Arrays.copyOf(Measures.of(texts.get(text), hashes), DENSE);
            words[text] = hashes.slots();
            shares[text] = WordHashes.share(words[text].length);
            for (int i = 0; i < moments.length; i++) {
                moments[i].add(dense[text][i]);
            }
            for (int slot : words[text]) {
                if (firstText[slot] == 0) {
                    firstText[slot] = text + 1;
                } else if (firstText[slot] != text + 1 && columnOfSlot[slot] == 0) {
                    columnOfSlot[slot] = columns++;
                }
            }
        }
        for (int text = 0; text < texts.size(); text++) {
            double[] row = dense[text];
            Arrays.setAll(
                    row,
                    i -> i == Measures.COUNT ? 1 : Math.max(-REACH, Math.min(REACH, moments[i].standardise(row[i]))));
            words[text] = Arrays.stream(words[text])
                    .map(slot -> columnOfSlot[slot])
                    .filter(column -> column > 0)
                    .sorted()
                    .toArray();
        }
    }

    int texts() {
        return dense.length;
    }

    int columns() {
        return columns;
    }

    /** The score of each text. Here and below, an array of {@link #DENSE} columns leaves the words out. */
    double[] scores(double[] weights) {
        double[] scores = new double[texts()];
        for (int text = 0; text < scores.length; text++) {
            double sum = 0;
            if (weights.length > DENSE) {
                for (int column : words[text]) {
                    sum += weights[column];
                }
            }
            sum *= shares[text];
            for (int column = 0; column < DENSE; column++) {
                sum += weights[column] * dense[text][column];
            }
            scores[text] = sum;
        }
        return scores;
    }

    /** Adds up the rows, each times its factor. */
    double[] sum(double[] factors, int width) {
        double[] sums = new double[width];
        for (int text = 0; text < factors.length; text++) {
            for (int column = 0; column < DENSE; column++) {
                sums[column] += factors[text] * dense[text][column];
            }
            if (width > DENSE && factors[text] != 0) {
                double factor = factors[text] * shares[text];
                for (int column : words[text]) {
                    sums[column] += factor;
                }
            }
        }
        return sums;
    }

    /** As {@link #sum}, of the squares of the rows' values. */
    double[] sumOfSquares(double[] factors, int width) {
        double[] sums = new double[width];
        for (int text = 0; text < factors.length; text++) {
            for (int column = 0; column < DENSE; column++) {
                sums[column] += factors[text] * dense[text][column] * dense[text][column];
            }
            int[] row = words[text];
            for (int i = 0, repeats = 0; width > DENSE && i < row.length; i++) {
                repeats = i > 0 && row[i] == row[i - 1] ? repeats + 1 : 0;
                sums[row[i]] += factors[text] * shares[text] * shares[text] * (2 * repeats + 1);
            }
        }
        return sums;
    }

    /** The scorer whose reward is {@code offset} plus {@code scale} times the score of these weights. */
    FastScorer scorer(double[] weights, double offset, double scale, double tokensPerWord) {
        double bias = offset + scale * weights[Measures.COUNT];
        List<Head.Term> terms = new ArrayList<>();
        for (Measure measure : Measure.values()) {
            Moments seen = moments[measure.index()];
            if (seen.deviation() > 0) {
                double weight = scale * weights[measure.index()] / seen.deviation();
                double reach = REACH * seen.deviation();
                terms.add(new Head.Term(measure, weight, seen.mean() - reach, seen.mean() + reach));
                bias -= weight * seen.mean();
            }
        }
        boolean hasWords = weights.length > DENSE;
        float[] table = new float[columnOfSlot.length];
        for (int slot = 0; hasWords && slot < table.length; slot++) {
            table[slot] = columnOfSlot[slot] == 0 ? 0 : (float) (scale * weights[columnOfSlot[slot]]);
        }
        return new FastScorer(new Head(bias, new float[0], terms), table, hasWords ? mostWords : 0, tokensPerWord);
    }
}
