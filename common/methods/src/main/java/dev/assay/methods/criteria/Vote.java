package dev.assay.methods.criteria;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.assay.llm.Usage;

/**
 * One criterion's verdict on one pair, with the criterion's weight and the reason for the verdict.
 *
 * @param cut whether the judge saw only the start of a text
 * @param usage what the verdict cost
 */
public record Vote(
        String criterion,
        Verdict verdict,
        double weight,
        String reason,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean cut,
        Usage usage) {
    public Vote {
        usage = requireNonNullElse(usage, Usage.NONE);
    }

    /** A vote that cost nothing. */
    public Vote(String criterion, Verdict verdict, double weight, String reason) {
        this(criterion, verdict, weight, reason, false, Usage.NONE);
    }
}
