package dev.assay.methods.criteria;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.assay.methods.pairs.Side;

/** What one criterion says about one pair. Only A and B are votes. */
public enum Verdict {
    A,
    B,
    @JsonProperty("unsure")
    UNSURE,
    /** The judge gave no usable answer. */
    @JsonProperty("failed")
    FAILED;

    public static Verdict of(Side side) {
        return side == Side.A ? A : B;
    }

    /** 1 for A, -1 for B, otherwise 0. */
    public int sign() {
        return switch (this) {
            case A -> 1;
            case B -> -1;
            case UNSURE, FAILED -> 0;
        };
    }

    /** The same verdict when the texts change places. */
    public Verdict swapped() {
        return switch (this) {
            case A -> B;
            case B -> A;
            case UNSURE, FAILED -> this;
        };
    }
}
