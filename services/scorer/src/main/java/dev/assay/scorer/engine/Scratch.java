package dev.assay.scorer.engine;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.stream.Stream;

/** A temporary folder in the cache. Those that a killed process left go after a day. */
public final class Scratch implements AutoCloseable {
    private final Path folder;

    public Scratch(Path cache) throws IOException {
        Path root = Files.createDirectories(cache.resolve("scratch"));
        long yesterday = Instant.now().minus(Duration.ofDays(1)).toEpochMilli();
        try (Stream<Path> others = Files.list(root)) {
            others.map(Path::toFile)
                    .filter(other -> other.lastModified() < yesterday)
                    .forEach(Scratch::remove);
        }
        folder = Files.createTempDirectory(root, "");
    }

    public Path folder() {
        return folder;
    }

    @Override
    public void close() {
        remove(folder.toFile());
    }

    private static void remove(File file) {
        File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
        if (children != null) {
            Arrays.stream(children).forEach(Scratch::remove);
        }
        // Windows keeps a file that ONNX Runtime has mapped.
        if (!file.delete()) {
            file.deleteOnExit();
        }
    }
}
