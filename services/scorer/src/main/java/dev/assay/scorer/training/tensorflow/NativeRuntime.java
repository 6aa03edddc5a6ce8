package dev.assay.scorer.training.tensorflow;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import dev.assay.core.Failure;
import java.util.List;
import org.tensorflow.TensorFlow;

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

    private NativeRuntime() {}

    static synchronized void load() {
        try {
            if (!Platform.isWindows()) {
                // Only the environment stops its notes on standard error. A level that the user set stays.
                NativeLibrary.getInstance(Platform.C_LIBRARY_NAME)
                        .getFunction("setenv")
                        .invokeInt(new Object[] {"TF_CPP_MIN_LOG_LEVEL", "3", 0});
            }
            TensorFlow.version();
        } catch (LinkageError e) {
            throw new Failure(
                    "TensorFlow does not load on this machine (" + Failure.describe(e)
                            + "). It runs on Linux, on macOS with Apple silicon and on Windows; --base none needs no"
                            + " TensorFlow.",
                    e);
        }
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
