package dev.assay.core;

/** Wrong usage or unusable input (exit 2). The message is a sentence that names the place and the remedy. */
public class BadInput extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadInput(String message) {
        super(message);
    }

    public BadInput(String message, Throwable cause) {
        super(message, cause);
    }
}
