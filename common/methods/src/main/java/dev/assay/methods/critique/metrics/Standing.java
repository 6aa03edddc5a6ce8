package dev.assay.methods.critique.metrics;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A model's place in a ranking.
 *
 * @param mean its mean score, or its share of wins with a tie as half
 * @param human the same by people's labels
 */
public record Standing(
        String model,
        int rows,
        double mean,
        @Nullable List<Double> interval,
        @Nullable Double human) {
    /** Best first. Rows without a model are left out. */
    static List<Standing> rank(List<Graded> graded, long seed) {
        List<Graded> rows = graded.stream().filter(row -> row.model() != null).toList();
        Groups models = new Groups(rows, Graded::model);
        double[] scores = rows.stream().mapToDouble(Graded::score).toArray();
        double[] humans = models.means(
                rows.stream()
                        .mapToDouble(row -> Objects.requireNonNullElse(row.human(), Double.NaN))
                        .toArray(),
                row -> 1);
        List<Estimate> means =
                new Bootstrap(rows, Graded::question, seed).estimate(weights -> models.means(scores, weights));
        int[] sizes = models.sizes();
        return IntStream.range(0, sizes.length)
                .mapToObj(i -> new Standing(
                        models.names().get(i),
                        sizes[i],
                        Objects.requireNonNull(means.get(i).value()),
                        sizes[i] > 1 ? means.get(i).interval() : null,
                        Double.isNaN(humans[i]) ? null : humans[i]))
                .sorted(Comparator.comparingDouble(Standing::mean).reversed())
                .toList();
    }
}
