package dev.assay.methods.critique.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.methods.critique.Preference;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MetricsTest {
    private static Graded graded(String question, String model, double score, double human) {
        return new Graded(question, model, null, score, human, 0);
    }

    @Test
    void coefficientsWithTiesAreScipys() {
        double[] three = new Correlator(new double[] {1, 2, 2, 5, 7, 7, 9}, new double[] {2, 1, 4, 4, 3, 8, 8}).all();
        assertThat(three).containsExactly(new double[] {0.7747350109, 0.7222222222, 0.5789473684}, within(1e-9));
    }

    @Test
    void weightsActAsRepeatedRows() {
        Random random = new Random(6);
        for (int round = 0; round < 200; round++) {
            double[] x = random.ints(12, 0, 5).asDoubleStream().toArray();
            double[] y = random.ints(12, 0, 5).asDoubleStream().toArray();
            int[] weights = random.ints(12, 0, 4).toArray();
            int[] rows = IntStream.range(0, 12)
                    .flatMap(row -> IntStream.generate(() -> row).limit(weights[row]))
                    .toArray();
            double[] repeated = new Correlator(
                            Arrays.stream(rows).mapToDouble(row -> x[row]).toArray(),
                            Arrays.stream(rows).mapToDouble(row -> y[row]).toArray())
                    .all();
            assertThat(new Correlator(x, y).all(row -> weights[row])).containsExactly(repeated, within(1e-9));
        }
    }

    @Test
    void questionWithConstantScoresIsSkippedAndCounted() {
        GradingMetrics metrics = GradingMetrics.of(
                List.of(
                        graded("agreed", "a", 1, 1),
                        graded("agreed", "b", 9, 2),
                        graded("agreed", "c", 5, 1.5),
                        graded("flat", "a", 5, 1),
                        graded("flat", "b", 5, 3),
                        graded("alone", "a", 2, 2)),
                0);
        assertThat(metrics.textLevel().spearman()).isEqualTo(1);
        assertThat(metrics.textLevel())
                .extracting(Correlations::count, Correlations::skipped)
                .containsExactly(1, 2);
    }

    @Test
    void undefinedFigureIsNullAndNotZero() {
        GradingMetrics metrics = GradingMetrics.of(List.of(graded("q", "a", 5, 1), graded("q", "b", 5, 2)), 0);
        assertThat(List.of(metrics.overall(), metrics.textLevel(), metrics.systemLevel()))
                .allSatisfy(level -> assertThat(level.pearson()).isNull());
    }

    @Test
    void unreadableVerdictCountsAgainstAgreementAndConsistency() {
        BiFunction<Preference, Preference, Compared> pair = (forward, backward) ->
                new Compared(null, null, null, null, forward, backward, true, Preference.FIRST, Preference.TIE);
        ComparisonMetrics metrics = ComparisonMetrics.of(
                List.of(
                        pair.apply(Preference.FIRST, Preference.FIRST),
                        pair.apply(Preference.SECOND, Preference.SECOND),
                        pair.apply(Preference.FIRST, Preference.SECOND),
                        pair.apply(Preference.FIRST, null)),
                1,
                0);
        assertThat(metrics.agreement()).isEqualTo(0.2);
        assertThat(metrics.consistency()).isEqualTo(0.4);
    }

    @Test
    void intervalOfAMeanHasTheWidthThatTheoryGives() {
        Random random = new Random(6);
        List<Graded> rows = IntStream.range(0, 400)
                .mapToObj(i -> graded("q" + i, "a", random.nextGaussian(), 0))
                .toList();
        List<Double> interval =
                Objects.requireNonNull(Standing.rank(rows, 0).get(0).interval());
        assertThat(interval.get(1) - interval.get(0)).isCloseTo(2 * 1.96 / 20, within(0.03));
    }
}
