package dev.assay.methods.critique.metrics;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * A judge's scores against people's.
 *
 * @param overall over all rows at once
 * @param textLevel within each question's responses, averaged over the questions where neither side is constant
 * @param systemLevel over each model's mean scores
 */
public record GradingMetrics(Correlations overall, Correlations textLevel, Correlations systemLevel) {
    /** Rows without a human score are left out. */
    public static GradingMetrics of(List<Graded> graded, long seed) {
        List<Graded> rows = graded.stream().filter(row -> row.human() != null).toList();
        List<Estimate> overall = new Bootstrap(rows, Graded::question, seed).estimate(correlator(rows)::all);
        return new GradingMetrics(
                Correlations.of(overall, rows.size(), 0), textLevel(rows, seed), systemLevel(rows, seed));
    }

    private static Correlations textLevel(List<Graded> rows, long seed) {
        Map<String, List<Graded>> questions = Groups.of(rows, Graded::question);
        List<double[]> usable = questions.values().stream()
                .map(responses -> correlator(responses).all())
                .filter(three -> !Double.isNaN(three[0]))
                .toList();
        List<Estimate> means = new Bootstrap(usable, three -> null, seed).estimate(weights -> {
            double[] sums = new double[3];
            for (int i = 0; i < usable.size(); i++) {
                for (int k = 0; k < sums.length; k++) {
                    sums[k] += weights.applyAsInt(i) * usable.get(i)[k];
                }
            }
            return Arrays.stream(sums).map(sum -> sum / usable.size()).toArray();
        });
        return Correlations.of(means, usable.size(), questions.size() - usable.size());
    }

    private static Correlations systemLevel(List<Graded> all, long seed) {
        List<Graded> rows = all.stream().filter(row -> row.model() != null).toList();
        Groups models = new Groups(rows, Graded::model);
        double[] scores = rows.stream().mapToDouble(Graded::score).toArray();
        double[] humans = rows.stream().mapToDouble(Graded::humanScore).toArray();
        List<Estimate> three = new Bootstrap(rows, Graded::question, seed)
                .estimate(weights -> new Correlator(
                                present(models.means(scores, weights)), present(models.means(humans, weights)))
                        .all());
        return Correlations.of(three, models.names().size(), 0);
    }

    /** Drops the models that a resample missed, and rounds so that equal means tie whatever the order of their sums. */
    private static double[] present(double[] means) {
        return Arrays.stream(means)
                .filter(Double::isFinite)
                .map(mean -> BigDecimal.valueOf(mean).round(new MathContext(13)).doubleValue())
                .toArray();
    }

    private static Correlator correlator(List<Graded> rows) {
        return new Correlator(
                rows.stream().mapToDouble(Graded::score).toArray(),
                rows.stream().mapToDouble(Graded::humanScore).toArray());
    }
}
