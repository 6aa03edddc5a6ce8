package dev.assay.methods.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.methods.pairs.Pair;
import dev.assay.methods.pairs.Side;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccuracyTest {
    /** The bounds are those of SciPy's {@code binomtest(k, n).proportion_ci(method="wilson")}. */
    @ParameterizedTest
    @CsvSource({"8, 10, 0.490162, 0.943318", "1, 1, 0.206549, 1", "0, 7, 0, 0.354330"})
    void theIntervalIsWilsons(int right, int pairs, double low, double high) {
        Interval interval = new Accuracy(pairs, right, 0).interval();

        assertThat(interval.low()).isCloseTo(low, within(1e-6));
        assertThat(interval.high()).isCloseTo(high, within(1e-6));
    }

    @Test
    void aTieCountsAsHalf() {
        assertThat(Accuracy.ofLeads(1, 0, -2, 0.1).value()).isEqualTo(0.625);
    }

    @Test
    void lengthIsCountedInCharactersNotInUtf16Units() {
        assertThat(Accuracy.ofLength(List.of(new Pair("abc", "😀😀", Side.A))).value())
                .isEqualTo(1);
    }
}
