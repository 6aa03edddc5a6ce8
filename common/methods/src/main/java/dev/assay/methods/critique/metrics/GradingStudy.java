package dev.assay.methods.critique.metrics;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * Everything that is measured of a file of gradings.
 *
 * @param lengthBias Spearman's correlation of the score with the response's length
 * @param humanLengthBias the same of people's scores, which is the fair thing to hold it against
 */
public record GradingStudy(
        @JsonUnwrapped GradingMetrics metrics,
        Map<String, GradingMetrics> categories,
        Estimate meanScore,
        List<Standing> ranking,
        Estimate lengthBias,
        Estimate humanLengthBias) {
    public static GradingStudy of(List<Graded> rows, long seed) {
        List<Graded> labelled = rows.stream().filter(row -> row.human() != null).toList();
        Map<String, GradingMetrics> categories = new LinkedHashMap<>();
        Groups.of(labelled, Graded::category)
                .forEach((name, group) -> categories.put(name, GradingMetrics.of(group, seed)));
        Groups whole = new Groups(rows, row -> "");
        double[] scores = rows.stream().mapToDouble(Graded::score).toArray();
        List<Estimate> mean =
                new Bootstrap(rows, Graded::question, seed).estimate(weights -> whole.means(scores, weights));
        return new GradingStudy(
                GradingMetrics.of(labelled, seed),
                categories,
                mean.isEmpty() ? new Estimate(null, null) : mean.get(0),
                Standing.rank(rows, seed),
                againstLength(rows, Graded::score, seed),
                againstLength(labelled, Graded::humanScore, seed));
    }

    private static Estimate againstLength(List<Graded> rows, ToDoubleFunction<Graded> score, long seed) {
        Correlator correlator = new Correlator(
                rows.stream().mapToDouble(score).toArray(),
                rows.stream().mapToDouble(Graded::length).toArray());
        return new Bootstrap(rows, Graded::question, seed)
                .estimate(correlator::all)
                .get(1);
    }
}
