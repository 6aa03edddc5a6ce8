package dev.assay.scorer.engine;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtProvider;
import ai.onnxruntime.OrtSession;
import dev.assay.core.Failure;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.regex.Pattern;

/** A graph loaded into ONNX Runtime. Several threads may run it at once, and share its weights. */
final class OnnxSession implements Device {
    private static final Pattern NO_MEMORY = Pattern.compile(
            "Failed to allocate memory|out of memory|ALLOC_FAILED|bad_alloc|smaller than requested bytes");

    private final OrtSession session;
    private final boolean padded;
    private final ThreadLocal<LongBuffer> ids = ThreadLocal.withInitial(() -> LongBuffer.allocate(0));
    private final ReentrantReadWriteLock use = new ReentrantReadWriteLock();
    private boolean closed;

    private OnnxSession(Path model, OrtSession.SessionOptions options) throws OrtException {
        // The pattern is planned for each shape, and nearly every text has its own.
        options.setMemoryPatternOptimization(false);
        options.setSessionLogLevel(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
        session = environment().createSession(model.toString(), options);
        padded = session.getInputNames().contains(OnnxOps.LENGTHS);
    }

    static OnnxSession onCpu(Path model, int threads) {
        environment();
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            options.setIntraOpNumThreads(threads);
            return new OnnxSession(model, options);
        } catch (OrtException e) {
            throw new Failure("ONNX Runtime cannot load the model: " + e.getMessage(), e);
        }
    }

    static OnnxSession onGpu(Path model, int gpu) {
        requireGpu(gpu);
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            options.setIntraOpNumThreads(1);
            options.addCUDA(gpu);
            return new OnnxSession(model, options);
        } catch (OrtException e) {
            throw unusable(gpu, e);
        }
    }

    static void requireGpu(int gpu) {
        environment();
        if (!OrtEnvironment.getAvailableProviders().contains(OrtProvider.CUDA)) {
            throw new Failure("--device cuda needs the library libonnxruntime_providers_cuda, which this build lacks."
                    + " Build with ./mvnw -Pgpu package, or use --device cpu.");
        }
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            options.addCUDA(gpu);
        } catch (OrtException e) {
            throw unusable(gpu, e);
        }
    }

    private static Failure unusable(int gpu, OrtException cause) {
        return new Failure(
                "GPU " + gpu + " cannot be used: "
                        + String.valueOf(cause.getMessage()).strip()
                        + ". " + CudaLibraries.ONNX_RUNTIME.advice(),
                cause);
    }

    private static OrtEnvironment environment() {
        try {
            return Library.ENVIRONMENT;
        } catch (LinkageError e) {
            throw new Failure(
                    "Cannot load ONNX Runtime's native library (" + Failure.describe(e) + "). It is unpacked in "
                            + System.getProperty("java.io.tmpdir")
                            + ", which must be writable and allow programs to run.",
                    e);
        }
    }

    @Override
    public float[][] run(List<int[]> windows) {
        int longest = windows.stream().mapToInt(window -> window.length).max().orElseThrow();
        LongBuffer buffer = buffer(windows.size() * longest);
        for (int[] window : windows) {
            for (int i = 0; i < longest; i++) {
                buffer.put(i < window.length ? window[i] : 0);
            }
        }
        Map<String, OnnxTensor> inputs = new HashMap<>();
        use.readLock().lock();
        try {
            if (closed) {
                throw new Failure("The model was closed while it was scoring.");
            }
            inputs.put(
                    OnnxOps.IDS,
                    OnnxTensor.createTensor(environment(), buffer.flip(), new long[] {windows.size(), longest}));
            if (padded) {
                int[] lengths =
                        windows.stream().mapToInt(window -> window.length).toArray();
                inputs.put(OnnxOps.LENGTHS, OnnxTensor.createTensor(environment(), lengths));
            }
            try (OrtSession.Result result = session.run(inputs)) {
                return (float[][]) result.get(0).getValue();
            }
        } catch (OrtException e) {
            if (NO_MEMORY.matcher(String.valueOf(e.getMessage())).find()) {
                throw new OutOfMemory(windows.size() * longest, e);
            }
            throw new Failure("ONNX Runtime could not run the model: " + e.getMessage(), e);
        } finally {
            inputs.values().forEach(OnnxTensor::close);
            use.readLock().unlock();
        }
    }

    private LongBuffer buffer(int size) {
        if (ids.get().capacity() < size) {
            ids.set(ByteBuffer.allocateDirect(2 * size * Long.BYTES)
                    .order(ByteOrder.nativeOrder())
                    .asLongBuffer());
        }
        return ids.get().clear();
    }

    @Override
    public void close() {
        use.writeLock().lock();
        try {
            if (!closed) {
                closed = true;
                session.close();
            }
        } catch (OrtException e) {
            throw new Failure("ONNX Runtime could not release the model: " + e.getMessage(), e);
        } finally {
            use.writeLock().unlock();
        }
    }

    /** Loaded on first use, so that the fast tier never pays for it. */
    private static final class Library {
        static final OrtEnvironment ENVIRONMENT = start();

        private static OrtEnvironment start() {
            OrtEnvironment environment =
                    OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL, "assay");
            try {
                environment.setTelemetry(false);
            } catch (OrtException e) {
                throw new IllegalStateException(e);
            }
            return environment;
        }
    }
}
