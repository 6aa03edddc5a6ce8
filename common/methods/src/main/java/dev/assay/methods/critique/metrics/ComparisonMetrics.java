package dev.assay.methods.critique.metrics;

import dev.assay.methods.critique.Preference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A judge's verdicts against themselves and people's. An unreadable verdict counts against both.
 *
 * @param agreement the share of labelled pairs whose verdict is consistent and equal to the label
 * @param consistency the share of pairs judged in both orders that got one verdict
 */
public record ComparisonMetrics(
        @Nullable Double agreement, @Nullable Double consistency, Map<String, List<Double>> intervals, Counts counts) {
    /** {@code correctForward} and {@code correctBackward} hold each order alone against the label. */
    public record Counts(
            long pairs,
            long labelled,
            long agreed,
            long consistent,
            long correctForward,
            long correctBackward,
            long unreadable,
            long unreadableInBothOrders) {}

    /** {@code lost} counts the pairs with no row because neither order could be read. */
    public static ComparisonMetrics of(List<Compared> kept, int lost, long seed) {
        // A lost pair agrees with no label, so any label serves for it.
        Preference anyLabel = kept.stream().anyMatch(row -> row.label() != null) ? Preference.TIE : null;
        List<Compared> rows = new ArrayList<>(kept);
        rows.addAll(Collections.nCopies(
                lost, new Compared(null, null, null, null, null, null, true, anyLabel, Preference.TIE)));
        List<Compared> labelled =
                rows.stream().filter(row -> row.label() != null).toList();
        List<Compared> twice = rows.stream().filter(Compared::bothOrders).toList();
        Predicate<Compared> agrees = row -> row.consistent() && row.forward() == row.label();
        Estimate agreement = share(labelled, agrees, seed);
        Estimate consistency = share(twice, Compared::consistent, seed);
        Map<String, List<Double>> intervals = new LinkedHashMap<>();
        Optional.ofNullable(agreement.interval()).ifPresent(interval -> intervals.put("agreement", interval));
        Optional.ofNullable(consistency.interval()).ifPresent(interval -> intervals.put("consistency", interval));
        Counts counts = new Counts(
                rows.size(),
                labelled.size(),
                count(labelled, agrees),
                count(twice, Compared::consistent),
                count(labelled, row -> row.forward() == row.label()),
                count(labelled, row -> row.backward() == row.label()),
                count(rows, row -> row.verdict() == null),
                count(twice, row -> row.forward() == null && row.backward() == null));
        return new ComparisonMetrics(agreement.value(), consistency.value(), intervals, counts);
    }

    static Estimate share(List<Compared> rows, Predicate<Compared> holds, long seed) {
        if (rows.isEmpty()) {
            return new Estimate(null, null);
        }
        Groups whole = new Groups(rows, row -> "");
        double[] hits =
                rows.stream().mapToDouble(row -> holds.test(row) ? 1 : 0).toArray();
        return new Bootstrap(rows, Compared::question, seed)
                .estimate(weights -> whole.means(hits, weights))
                .get(0);
    }

    private static long count(List<Compared> rows, Predicate<Compared> holds) {
        return rows.stream().filter(holds).count();
    }
}
