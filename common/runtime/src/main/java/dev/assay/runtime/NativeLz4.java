package dev.assay.runtime;

import net.jpountz.util.Native;
import org.jboss.logging.Logger;

/** LZ4 loads its native code by itself only from the system class path, and is much slower without it. */
public final class NativeLz4 {
    private NativeLz4() {}

    /** Call it before Kafka first compresses, since Kafka keeps the codec that it got. */
    public static void load() {
        try {
            Native.load();
        } catch (LinkageError | UnsupportedOperationException e) {
            Logger.getLogger(NativeLz4.class).debug("LZ4 runs in Java.", e);
        }
    }
}
