package dev.assay.methods.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunningFractionTest {
    @ParameterizedTest
    @ValueSource(doubles = {0.01, 0.2, 0.5, 0.9, 1})
    void theFractionHoldsInEveryThousandHoweverQualityDrifts(double fraction) {
        Random random = new Random(1);
        List<IntToDoubleFunction> drifts = List.of(
                i -> random.nextGaussian(),
                i -> random.nextGaussian() + i / 500.0,
                i -> random.nextGaussian() + (i / 3000 % 2) * 5,
                i -> i,
                i -> -i,
                i -> 7);
        for (IntToDoubleFunction drift : drifts) {
            RunningFraction state = new RunningFraction();
            for (int thousand = 0; thousand < 10; thousand++) {
                int kept = 0;
                for (int i = 1000 * thousand; i < 1000 * (thousand + 1); i++) {
                    kept += state.keep(drift.applyAsDouble(i), fraction, random.nextDouble()) ? 1 : 0;
                }
                assertThat(kept / 1000.0).as("drift %d", drifts.indexOf(drift)).isCloseTo(fraction, within(0.02));
            }
        }
    }

    @Test
    void aSteadyStreamLosesFewOfItsBestAlsoThroughRestarts() {
        Random random = new Random(2);
        RunningFraction state = new RunningFraction();
        int best = 0;
        int bestKept = 0;
        for (int i = 0; i < 20_000; i++) {
            double key = random.nextGaussian();
            state = RunningFraction.read(state.bytes());
            boolean kept = state.keep(key, 0.2, random.nextDouble());
            // The normal distribution's 80th percentile.
            if (key > 0.8416) {
                best++;
                bestKept += kept ? 1 : 0;
            }
        }
        assertThat((double) bestKept / best).isGreaterThan(0.9);
    }
}
