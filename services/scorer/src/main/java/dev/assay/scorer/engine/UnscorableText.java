package dev.assay.scorer.engine;

import dev.assay.core.Failure;

/** This one text gets no score, and the others go on. The message is the reason for its rejection. */
public class UnscorableText extends Failure {
    private static final long serialVersionUID = 1;

    public UnscorableText(String reason) {
        super(reason);
    }
}
