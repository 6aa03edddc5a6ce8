package dev.assay.methods.critique.metrics;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the metrics need of a graded row. {@code question} is any key that is equal for equal questions. */
public record Graded(
        @Nullable String question,
        @Nullable String model,
        @Nullable String category,
        double score,
        @Nullable Double human,
        int length) {
    /** Only for a row that has one. */
    public double humanScore() {
        return Objects.requireNonNull(human);
    }
}
