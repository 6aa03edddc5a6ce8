package dev.assay.console.http;

/** A request that is not served, with its status and a sentence that says what to do. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;

    public Refusal(int status, String sentence) {
        super(sentence, null, false, false);
        this.status = status;
    }

    public static Refusal notFound(String sentence) {
        return new Refusal(404, sentence);
    }

    /** The request is sound, but something else has to happen first. */
    public static Refusal notNow(String sentence) {
        return new Refusal(409, sentence);
    }

    public int status() {
        return status;
    }
}
