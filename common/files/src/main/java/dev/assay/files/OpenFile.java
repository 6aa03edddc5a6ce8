package dev.assay.files;

import dev.assay.core.BadInput;
import dev.assay.core.Failure;
import java.io.IOException;
import java.nio.file.FileSystemException;
import org.jspecify.annotations.Nullable;

/** One file being read. */
final class OpenFile implements AutoCloseable {
    private final Listing.Found file;
    private final Scratch scratch;
    private final Findings findings;
    private @Nullable Content content;
    private @Nullable RowReader reader;
    private boolean ended;

    OpenFile(Listing.Found file, Scratch scratch, Findings findings) {
        this.file = file;
        this.scratch = scratch;
        this.findings = findings;
    }

    @Nullable
    Entry<Row> next() {
        if (ended) {
            return null;
        }
        String name = file.source().name();
        try {
            if (reader == null) {
                content = new Content(file.source(), sentence -> findings.note(name + ": " + sentence));
                reader = content.reader(scratch);
            }
            Row row = reader.next();
            ended = row == null;
            return row == null ? null : new Entry.Accepted<>(row, name, line());
        } catch (BadRow e) {
            ended = reader == null;
            if (ended && file.named()) {
                throw new BadInput("Cannot read " + name + ": " + e.getMessage() + ".", e);
            }
            return new Entry.Refused<>(e.at(name, line()));
        } catch (IOException e) {
            if (Thread.currentThread().isInterrupted()) {
                throw new Failure("Reading " + name + " was interrupted.", e);
            }
            ended = !(e instanceof Gap && reader != null && reader.survivesGaps());
            String cause =
                    e.getMessage() == null || e instanceof FileSystemException ? Failure.describe(e) : e.getMessage();
            String place = content == null ? "" : content.place();
            Rejection loss = new Rejection(name, line(), Rejection.UNREADABLE, cause + place);
            findings.damage(loss);
            return new Entry.Refused<>(loss);
        }
    }

    private long line() {
        return reader == null ? 1 : Math.max(1, reader.line());
    }

    long size() {
        return file.source().size();
    }

    double share() {
        return reader == null || content == null ? 0 : reader.share().orElse(content.share());
    }

    @Override
    public void close() {
        try {
            if (reader != null) {
                reader.close();
            }
            if (content != null) {
                content.close();
            }
        } catch (IOException e) {
            findings.note(file.source().name() + " could not be closed: " + Failure.describe(e) + ".");
        }
    }
}
