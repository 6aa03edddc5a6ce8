package dev.assay.runtime;

import dev.assay.core.Failure;
import java.time.Duration;

/** A wait between tries. */
public final class Pause {
    private Pause() {}

    /** An interruption is a {@link Failure}. */
    public static void of(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("Stopped while waiting.", e);
        }
    }
}
