package dev.assay.llm;

/** What came of a question, after any retries. */
public sealed interface Answer<T> {
    Usage usage();

    /** {@code text} is the reply from which {@code value} was read. */
    record Read<T>(T value, String text, Usage usage) implements Answer<T> {}

    /** {@code reason} is a sentence for the user. */
    record Failed<T>(Fault fault, String reason, Usage usage) implements Answer<T> {}

    enum Fault {
        UNREADABLE,
        REFUSED,
        CUT_OFF,
        /** The prompt does not fit the model's context; a shorter one may. */
        TOO_LONG,
        /** The server kept failing on this prompt while it answered others. */
        UNAVAILABLE
    }
}
