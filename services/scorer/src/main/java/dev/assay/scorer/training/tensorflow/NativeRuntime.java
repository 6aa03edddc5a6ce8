package dev.assay.scorer.training.tensorflow;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import dev.assay.core.Failure;
import java.util.List;
import org.tensorflow.Graph;
import org.tensorflow.Session;
import org.tensorflow.TensorFlow;
import org.tensorflow.op.Ops;

/** TensorFlow's native library. */
final class NativeRuntime {
    private static final List<String> CUDA_LIBRARIES = List.of(
            "libcuda.so.1",
            "libcudart.so.12",
            "libcublas.so.12",
            "libcufft.so.11",
            "libcusolver.so.11",
            "libcusparse.so.12",
            "libcudnn.so.9");

    private static final int STANDARD_ERROR = 2;
    private static final int WRITE_ONLY = 1;

    private static boolean loaded;

    private NativeRuntime() {}

    static synchronized void load() {
        try {
            if (!loaded && !Platform.isWindows()) {
                // The usual allocator has the system clear the pages of each large tensor anew, a fifth of a step's
                // time.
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

    /** A variable stops its notes on standard error, but for one that its first run of a graph always writes. */
    private static void loadQuietly() {
        c("setenv", "TF_CPP_MIN_LOG_LEVEL", "3", 0);
        try (Graph graph = new Graph();
                Session session = Devices.CPU.open(graph)) {
            Ops.create(graph).withName("nothing").noOp();
            // Java's own messages wait meanwhile.
            synchronized (System.err) {
                int original = c("dup", STANDARD_ERROR);
                int nowhere = c("open", "/dev/null", WRITE_ONLY);
                c("dup2", nowhere, STANDARD_ERROR);
                try {
                    session.runner().addTarget("nothing").run().close();
                } finally {
                    c("dup2", original, STANDARD_ERROR);
                    c("close", original);
                    c("close", nowhere);
                }
            }
        }
    }

    private static int c(String function, Object... arguments) {
        return NativeLibrary.getInstance(Platform.C_LIBRARY_NAME)
                .getFunction(function)
                .invokeInt(arguments);
    }

    static String cudaAdvice() {
        List<String> missing =
                CUDA_LIBRARIES.stream().filter(name -> !loads(name)).toList();
        return (missing.isEmpty() ? "Check --device" : "Install " + String.join(", ", missing) + " (CUDA 12, cuDNN 9)")
                + " and build with -Pgpu, or use --device cpu.";
    }

    private static boolean loads(String library) {
        try {
            NativeLibrary.getInstance(library);
            return true;
        } catch (UnsatisfiedLinkError e) {
            return false;
        }
    }
}
