package dev.assay.console.labelling;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What a person said of a pair. */
public enum Choice {
    A,
    B,
    @JsonProperty("tie")
    TIE,
    @JsonProperty("skip")
    SKIP;

    /** The same opinion when the texts change places. */
    Choice swapped() {
        return switch (this) {
            case A -> B;
            case B -> A;
            case TIE, SKIP -> this;
        };
    }
}
