package dev.assay.methods.critique;

/** What came of trying to improve a response. Only {@link Better} replaces it. */
public sealed interface Rework {
    Grade original();

    record Better(Grade original, String text, Grade revised) implements Rework {}

    record NoBetter(Grade original, Grade revised) implements Rework {}

    /** The response already has the highest score. */
    record Unneeded(Grade original) implements Rework {}

    record Failed(Grade original, Setback.Cause cause) implements Rework {}
}
