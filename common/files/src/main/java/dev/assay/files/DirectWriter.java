package dev.assay.files;

import java.io.IOException;
import java.nio.file.Path;

/** Writes in one go. */
final class DirectWriter implements RowWriter {
    private final Destination destination;
    private final PendingFile rows;
    private final PendingFile rejections;
    private long written;
    private long rejected;

    DirectWriter(Destination destination) {
        this.destination = destination;
        try {
            rows = new PendingFile(Path.of(destination.toString()));
            rejections = new PendingFile(Path.of(destination.rejections()));
        } catch (IOException e) {
            throw destination.failure(e);
        }
    }

    @Override
    public void write(Row row) {
        append(rows, row);
        written++;
    }

    @Override
    public void reject(Rejection rejection) {
        append(rejections, rejection.row());
        rejected++;
    }

    private void append(PendingFile file, Row row) {
        try {
            file.out().write(row.bytes());
            file.out().write('\n');
        } catch (IOException e) {
            throw destination.failure(e);
        }
    }

    @Override
    public long written() {
        return written;
    }

    @Override
    public long rejected() {
        return rejected;
    }

    @Override
    public void finish() {
        try {
            rejections.publish();
            rows.publish();
        } catch (IOException e) {
            throw destination.failure(e);
        }
    }

    @Override
    public void close() {
        try (rows;
                rejections) {
            rows.out();
        } catch (IOException e) {
            throw destination.failure(e);
        }
    }
}
