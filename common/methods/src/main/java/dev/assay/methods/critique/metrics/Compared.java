package dev.assay.methods.critique.metrics;

import dev.assay.methods.critique.Comparison;
import dev.assay.methods.critique.Preference;
import org.jspecify.annotations.Nullable;

/**
 * What the metrics need of a compared row. Both verdicts are in the row's own numbering, and null where unreadable.
 *
 * @param bothOrders false where the row was judged in one order only, and {@code backward} means nothing
 * @param longer which response is the longer
 */
public record Compared(
        @Nullable String question,
        @Nullable String category,
        @Nullable String firstModel,
        @Nullable String secondModel,
        @Nullable Preference forward,
        @Nullable Preference backward,
        boolean bothOrders,
        @Nullable Preference label,
        Preference longer) {
    public @Nullable Preference verdict() {
        return bothOrders ? Comparison.verdict(forward, backward) : forward;
    }

    public boolean consistent() {
        return forward != null && (!bothOrders || forward == backward);
    }
}
