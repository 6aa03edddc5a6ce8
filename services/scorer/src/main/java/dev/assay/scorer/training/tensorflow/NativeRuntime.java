package dev.assay.scorer.training.tensorflow;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import dev.assay.core.Failure;
import org.tensorflow.Graph;
import org.tensorflow.Session;
import org.tensorflow.TensorFlow;
import org.tensorflow.op.Ops;

/** TensorFlow's native library. */
final class NativeRuntime {
    private static final int STANDARD_ERROR = 2;
    private static final int WRITE_ONLY = 1;

    private static boolean loaded;

    private NativeRuntime() {}

    static synchronized void load() {
        try {
            if (!loaded && !Platform.isWindows()) {
                // The usual allocator has the system clear each large tensor's pages anew: a fifth of a step.
                c("setenv", "TF_CPU_ALLOCATOR_USE_BFC", "true", 0);
                c("setenv", "TF_CPU_BFC_MEM_LIMIT_IN_MB", "16777216", 0);
                if (Platform.isIntel()) {
                    c("setenv", "TF_ENABLE_ONEDNN_OPTS", "1", 0);
                }
                loadQuietly();
            }
            TensorFlow.version();
            loaded = true;
        } catch (LinkageError e) {
            throw new Failure(
                    "TensorFlow does not load on this machine (" + Failure.describe(e)
                            + "). It runs on Linux, on macOS with Apple silicon and on Windows; --base none needs no"
                            + " TensorFlow.",
                    e);
        }
    }

    /** A variable stops its notes on standard error, but for those that loading and a first run always write. */
    private static void loadQuietly() {
        c("setenv", "TF_CPP_MIN_LOG_LEVEL", "3", 0);
        // Java's own messages wait meanwhile.
        synchronized (System.err) {
            int original = c("dup", STANDARD_ERROR);
            int nowhere = c("open", "/dev/null", WRITE_ONLY);
            c("dup2", nowhere, STANDARD_ERROR);
            try (Graph graph = new Graph();
                    Session session = Devices.CPU.open(graph)) {
                Ops.create(graph).withName("nothing").noOp();
                session.runner().addTarget("nothing").run().close();
            } finally {
                c("dup2", original, STANDARD_ERROR);
                c("close", original);
                c("close", nowhere);
            }
        }
    }

    private static int c(String function, Object... arguments) {
        return NativeLibrary.getInstance(Platform.C_LIBRARY_NAME)
                .getFunction(function)
                .invokeInt(arguments);
    }
}
