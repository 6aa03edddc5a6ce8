package dev.assay.scorer.engine;

import com.sun.jna.NativeLibrary;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What each engine needs of CUDA 12. Their own errors do not say which library is missing. */
public enum CudaLibraries {
    ONNX_RUNTIME("libcublasLt.so.12", "libcurand.so.10", "libnvrtc.so.12"),
    TENSORFLOW("libcusolver.so.11", "libcusparse.so.12");

    private static final String DRIVER = "libcuda.so.1";
    private static final List<String> OF_BOTH =
            List.of(DRIVER, "libcudart.so.12", "libcublas.so.12", "libcufft.so.11", "libcudnn.so.9");

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> own;

    CudaLibraries(String... own) {
        this.own = List.of(own);
    }

    /** What to do about a GPU that this engine could not use. */
    public String advice() {
        return advice(CudaLibraries::loads);
    }

    String advice(Predicate<String> present) {
        List<String> missing = Stream.concat(OF_BOTH.stream(), own.stream())
                .filter(present.negate())
                .map(name -> name.equals(DRIVER) ? DRIVER + " (NVIDIA's driver)" : name)
                .toList();
        return missing.isEmpty()
                ? "CUDA's libraries are there, so check --device against nvidia-smi, or use --device cpu."
                : "The library path lacks " + String.join(", ", missing)
                        + ". Install CUDA 12 and cuDNN 9, or use --device cpu.";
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
