package dev.assay.files;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;

/** A JSONL file that only grows, opened at the length that a checkpoint vouches for. */
final class Journal implements Closeable {
    private final Path path;
    private final FileOutputStream file;
    private final OutputStream out;
    private long length;

    /** Streams, not channels: an interrupt would close a channel, and the last checkpoint could not be written. */
    Journal(Path path, long length) throws IOException {
        this.path = path;
        this.length = length;
        try (RandomAccessFile cut = new RandomAccessFile(path.toFile(), "rw")) {
            cut.setLength(length);
        }
        file = new FileOutputStream(path.toFile(), true);
        out = new BufferedOutputStream(file, 1 << 16);
    }

    void append(byte[] line) throws IOException {
        out.write(line);
        out.write('\n');
        length += line.length + 1;
    }

    /** Puts everything on disk and gives its length. */
    long sync() throws IOException {
        out.flush();
        file.getFD().sync();
        return length;
    }

    Path path() {
        return path;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
