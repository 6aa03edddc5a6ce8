package dev.assay.methods.pairs;

/** One of the two texts of a pair. */
public enum Side {
    A,
    B;

    public Side other() {
        return this == A ? B : A;
    }
}
