package dev.assay.files;

import dev.assay.core.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** A regular file on this machine. */
record LocalSource(Path path, String name, long size) implements Source {
    private static final int SAMPLE = 1 << 16;
    private static final int HASHED_WHOLE = 16 << 20;

    static LocalSource of(Path path, String name) throws IOException {
        return new LocalSource(path, name, Files.size(path));
    }

    /** A small file is hashed, so that touching or copying it redoes nothing. A large one is known by time and ends. */
    @Override
    public String stamp() {
        if (size <= HASHED_WHOLE) {
            return Sha256.of(path);
        }
        try (InputStream head = open(0, SAMPLE);
                InputStream tail = open(size - SAMPLE, SAMPLE)) {
            return size + " " + Files.getLastModifiedTime(path) + " " + Sha256.of(head.readNBytes(SAMPLE))
                    + Sha256.of(tail.readNBytes(SAMPLE));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public InputStream open() throws IOException {
        return Files.newInputStream(path);
    }

    @Override
    public boolean seekable() {
        return true;
    }

    @Override
    public InputStream open(long offset, long length) throws IOException {
        return Channels.newInputStream(FileChannel.open(path).position(offset));
    }
}
