package dev.assay.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class AxisTest {
    @Test
    void anAxisHoldsItsValuesWithAFewTicks() {
        Random random = new Random(5);
        for (int trial = 0; trial < 500; trial++) {
            double scale = Math.pow(10, random.nextInt(13) - 6);
            double[] values =
                    random.doubles(1 + random.nextInt(4), -scale, scale).toArray();

            Axis axis = Axis.around("", Arrays.stream(values));

            assertThat(axis.ticks()).as("%s", axis).hasSizeBetween(2, 12);
            assertThat(Arrays.stream(values)).allMatch(value -> axis.low() <= value && value <= axis.high());
        }
    }
}
