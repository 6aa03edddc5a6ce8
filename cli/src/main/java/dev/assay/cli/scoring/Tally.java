package dev.assay.cli.scoring;

/** The counts of a scoring job. {@code fast} is how many rows of a cascade never reached its encoder. */
record Tally(long written, long rejected, long tokens, long truncated, long fast) {
    static final Tally NONE = new Tally(0, 0, 0, 0, 0);

    Tally plus(Tally more) {
        return new Tally(
                written + more.written,
                rejected + more.rejected,
                tokens + more.tokens,
                truncated + more.truncated,
                fast + more.fast);
    }

    long read() {
        return written + rejected;
    }
}
