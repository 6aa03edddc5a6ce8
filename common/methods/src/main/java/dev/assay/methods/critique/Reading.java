package dev.assay.methods.critique;

/** What a judge's reply was found to say. */
public sealed interface Reading<T> {
    /**
     * A reply that could be read.
     *
     * @param critique the judge's own words, without its thinking or an echo of the prompt
     * @param argument the critique without the line that gives the verdict
     */
    record Read<T>(T value, String critique, String argument) implements Reading<T> {}

    record Unreadable<T>(String reason) implements Reading<T> {}
}
