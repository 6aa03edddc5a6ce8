package dev.assay.methods.critique.metrics;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The three coefficients at one level.
 *
 * @param count the rows, questions or models that they rest on
 * @param skipped the questions left out because a side is constant
 */
public record Correlations(
        @Nullable Double pearson,
        @Nullable Double spearman,
        @Nullable Double kendall,
        Map<String, List<Double>> intervals,
        int count,
        int skipped) {
    private static final List<String> NAMES = List.of("pearson", "spearman", "kendall");

    static Correlations of(List<Estimate> three, int count, int skipped) {
        Map<String, List<Double>> intervals = new LinkedHashMap<>();
        for (int i = 0; i < NAMES.size(); i++) {
            List<Double> interval = three.get(i).interval();
            if (interval != null) {
                intervals.put(NAMES.get(i), interval);
            }
        }
        return new Correlations(
                three.get(0).value(), three.get(1).value(), three.get(2).value(), intervals, count, skipped);
    }
}
