package dev.assay.files;

/** One row cannot be used; those around it can. */
public final class BadRow extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String reason;
    private final String detail;

    public BadRow(String reason, String detail) {
        super(detail.isEmpty() ? reason : reason + " (" + detail + ")", null, false, false);
        this.reason = reason;
        this.detail = detail;
    }

    static BadRow tooLarge() {
        return new BadRow("row too large", "the limit is " + (Limits.ROW_BYTES >> 20) + " MiB");
    }

    static BadRow textTooLarge() {
        return new BadRow("text too large", "the limit is " + (Limits.TEXT_BYTES >> 20) + " MiB; split the document");
    }

    /** See {@link Rejection#reason}. */
    public String reason() {
        return reason;
    }

    public String detail() {
        return detail;
    }

    public Rejection at(String file, long line) {
        return new Rejection(file, line, reason, detail);
    }
}
