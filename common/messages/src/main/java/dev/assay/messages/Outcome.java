package dev.assay.messages;

/** What became of one request. */
public sealed interface Outcome<R> {
    record Done<R>(R result) implements Outcome<R> {}

    /** This request cannot be served; the job's others go on. */
    record Rejected<R>(String reason) implements Outcome<R> {}
}
