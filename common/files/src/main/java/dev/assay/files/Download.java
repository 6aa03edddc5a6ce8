package dev.assay.files;

import dev.assay.core.Failure;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * A range of a remote file, which goes on from where it was when a connection breaks. When it gives up it throws
 * {@link Failure}, not {@code IOException}: the file is not damaged, and the work can be resumed.
 */
final class Download extends InputStream {
    private static final int ATTEMPTS = 5;
    private static final long FIRST_PAUSE_MILLIS = 200;

    interface Connector {
        /** {@code to} is exclusive, or {@link Progress#UNKNOWN}. Throws {@code IOException} for what may pass. */
        InputStream connect(long from, long to) throws IOException;
    }

    private final String name;
    private final long end;
    private final Connector connector;
    private long position;
    private @Nullable InputStream body;

    Download(String name, long start, long end, Connector connector) {
        this.name = name;
        this.end = end;
        this.connector = connector;
        position = start;
    }

    static Failure changed(String name) {
        return new Failure(name + " changed while it was being read. Run the command again.");
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
        for (int attempt = 1; position != end; attempt++) {
            try {
                if (body == null) {
                    body = connector.connect(position, end);
                }
                int count = body.read(target, offset, end < 0 ? length : (int) Math.min(length, end - position));
                if (count < 0 && end >= 0) {
                    throw new EOFException("the connection ended at byte " + position);
                }
                position += Math.max(0, count);
                return count;
            } catch (IOException e) {
                close();
                pause(name, attempt, e);
            }
        }
        return -1;
    }

    /** Waits before another attempt, or gives up. */
    static void pause(String name, int attempt, IOException cause) {
        if (attempt >= ATTEMPTS) {
            throw new Failure(
                    "Cannot fetch " + name + ": " + Excerpt.of(Failure.describe(cause))
                            + ". Check the network and run the command again.",
                    cause);
        }
        try {
            Thread.sleep(FIRST_PAUSE_MILLIS << (attempt - 1));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("Reading " + name + " was interrupted.", e);
        }
    }

    @Override
    public void close() {
        try (InputStream open = body) {
            body = null;
        } catch (IOException e) {
            // A connection that cannot be closed is broken already.
        }
    }
}
