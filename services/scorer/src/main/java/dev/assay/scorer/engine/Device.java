package dev.assay.scorer.engine;

import java.util.List;

/** Runs one batch at a time. */
interface Device extends AutoCloseable {
    /** A vector for each window. */
    float[][] run(List<int[]> windows);

    @Override
    void close();

    /** The batch did not fit; a smaller one may. A text that does not fit alone is rejected. */
    final class OutOfMemory extends UnscorableText {
        private static final long serialVersionUID = 1;

        OutOfMemory(int tokens, Throwable cause) {
            super("the device has too little memory for " + tokens + " tokens at once; lower --max-tokens");
            initCause(cause);
        }
    }
}
