package dev.assay.methods.critique.metrics;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Resamples whole questions. A statistic is a function of how often each row is drawn. */
final class Bootstrap {
    private static final int MOST_RESAMPLES = 1000;
    private static final int FEWEST_RESAMPLES = 100;
    private static final int ROW_BUDGET = 20_000_000;

    private final int[] questionOf;
    private final int questions;
    private final long seed;

    /** Rows without a question each count as one of their own. */
    <T> Bootstrap(List<T> rows, Function<T, @Nullable String> question, long seed) {
        Map<Object, Integer> numbers = new HashMap<>();
        questionOf = new int[rows.size()];
        for (int i = 0; i < questionOf.length; i++) {
            String key = question.apply(rows.get(i));
            questionOf[i] = numbers.computeIfAbsent(key == null ? i : key, unused -> numbers.size());
        }
        questions = numbers.size();
        this.seed = seed;
    }

    /** An estimate for each value that the statistic gives; NaN stands for undefined. */
    List<Estimate> estimate(Function<IntUnaryOperator, double[]> statistic) {
        double[] values = statistic.apply(row -> 1);
        int resamples = questions < 2
                ? 0
                : Math.max(FEWEST_RESAMPLES, Math.min(MOST_RESAMPLES, ROW_BUDGET / questionOf.length));
        SplittableRandom random = new SplittableRandom(seed);
        List<double[]> draws = new ArrayList<>();
        for (int resample = 0; resample < resamples; resample++) {
            int[] drawn = new int[questions];
            for (int i = 0; i < questions; i++) {
                drawn[random.nextInt(questions)]++;
            }
            draws.add(statistic.apply(row -> drawn[questionOf[row]]));
        }
        return IntStream.range(0, values.length)
                .mapToObj(i -> estimate(
                        values[i],
                        draws.stream()
                                .mapToDouble(draw -> draw[i])
                                .filter(Double::isFinite)
                                .sorted()
                                .toArray()))
                .toList();
    }

    private static Estimate estimate(double value, double[] sorted) {
        if (!Double.isFinite(value)) {
            return new Estimate(null, null);
        }
        if (sorted.length == 0) {
            return new Estimate(value, null);
        }
        int tail = (int) (0.025 * sorted.length);
        return new Estimate(value, List.of(sorted[tail], sorted[sorted.length - 1 - tail]));
    }
}
