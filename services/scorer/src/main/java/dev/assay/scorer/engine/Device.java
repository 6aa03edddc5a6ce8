package dev.assay.scorer.engine;

import dev.assay.core.Failure;
import java.util.List;

/** Runs one batch at a time. */
interface Device extends AutoCloseable {
    /** A vector for each window. */
    float[][] run(List<int[]> windows);

    @Override
    void close();

    /** The batch did not fit; a smaller one may. */
    final class OutOfMemory extends Failure {
        private static final long serialVersionUID = 1;

        OutOfMemory(int tokens, Throwable cause) {
            super(
                    "The device has too little memory for " + tokens
                            + " tokens at once. Use a smaller model, or one that reads fewer tokens.",
                    cause);
        }
    }
}
