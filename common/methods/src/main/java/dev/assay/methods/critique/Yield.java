package dev.assay.methods.critique;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/** What Eval-Instruct made of one row, and what it threw away. */
public record Yield(List<Lesson> lessons, List<Drop> drops) {
    /** The steps, in their order. */
    public enum Step {
        @JsonProperty("pseudo_reference")
        PSEUDO_REFERENCE,
        @JsonProperty("referenced_grading")
        REFERENCED_GRADING,
        @JsonProperty("path1_p2p")
        PATH1_P2P,
        @JsonProperty("path1_r2rf")
        PATH1_R2RF,
        @JsonProperty("path2_r2rf")
        PATH2_R2RF,
        @JsonProperty("path2_p2p")
        PATH2_P2P,
        @JsonProperty("cross_validation")
        CROSS_VALIDATION
    }

    public record Drop(Step step, String reason, String detail) {}
}
