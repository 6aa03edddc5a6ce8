package dev.assay.console.labelling;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.assay.console.data.DataFolder;
import dev.assay.core.Failure;
import dev.assay.core.Json;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The file {@code answers.jsonl}, which only grows. A line is on disk when {@link #append} returns. */
final class AnswerLog {
    /** A null {@code answer} takes the labeller's earlier one back. */
    record Line(
            int version,
            String time,
            String labeller,
            @Nullable Choice answer,
            boolean heldOut,
            @JsonProperty("A") String a,
            @JsonProperty("B") String b) {
        Line {
            requireNonNull(labeller);
            requireNonNull(a);
            requireNonNull(b);
        }
    }

    private final Path file;
    private long length;

    /** Hands over every whole line. A last line that a crash cut short was never confirmed, and is written over. */
    AnswerLog(Path file, Consumer<Line> earlier) {
        this.file = file;
        try {
            byte[] bytes = Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
            int start = 0;
            int number = 0;
            for (int end = 0; end < bytes.length; end++) {
                if (bytes[end] == '\n') {
                    byte[] line = Arrays.copyOfRange(bytes, start, end);
                    earlier.accept(DataFolder.parse(line, Line.class, "Line " + ++number + " of " + file));
                    start = end + 1;
                }
            }
            length = start;
        } catch (IOException e) {
            throw new Failure("Cannot read " + file + " (" + Failure.describe(e) + ").", e);
        }
    }

    boolean isEmpty() {
        return length == 0;
    }

    void append(List<Line> lines) {
        try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
            out.setLength(length);
            out.seek(length);
            for (Line line : lines) {
                out.write((Json.text(line) + "\n").getBytes(UTF_8));
            }
            out.getFD().sync();
            length = out.length();
        } catch (IOException e) {
            throw new Failure(
                    "The answer was not saved (" + Failure.describe(e) + "). Make room on the disk and answer again.",
                    e);
        }
    }
}
