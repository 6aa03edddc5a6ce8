package dev.assay.files;

import dev.assay.core.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Temporary files under the cache, which unlike /tmp is rarely held in memory. */
final class Scratch implements AutoCloseable {
    private final Path folder;
    private final List<Path> files = new ArrayList<>();

    Scratch(Settings settings) {
        folder = settings.cache().resolve("scratch");
    }

    Path file() throws IOException {
        Files.createDirectories(folder);
        if (files.isEmpty()) {
            sweep();
        }
        Path file = Files.createTempFile(folder, ProcessHandle.current().pid() + "-", ".tmp");
        files.add(file);
        return file;
    }

    LocalSource copy(InputStream in, String name) throws IOException {
        Path file = file();
        try (OutputStream out = Files.newOutputStream(file)) {
            in.transferTo(out);
        }
        return LocalSource.of(file, name);
    }

    /** Removes what killed processes left. The day's grace is for a cache that several machines share. */
    private void sweep() throws IOException {
        long dayAgo = System.currentTimeMillis() - Duration.ofDays(1).toMillis();
        try (DirectoryStream<Path> found = Files.newDirectoryStream(folder, "[0-9]*-*.tmp")) {
            for (Path file : found) {
                String owner = file.getFileName().toString().split("-", 2)[0];
                if (owner.matches("\\d{1,18}")
                        && ProcessHandle.of(Long.parseLong(owner)).isEmpty()
                        && file.toFile().lastModified() < dayAgo) {
                    Files.deleteIfExists(file);
                }
            }
        }
    }

    @Override
    public void close() {
        try {
            for (Path file : files) {
                Files.deleteIfExists(file);
            }
            files.clear();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
