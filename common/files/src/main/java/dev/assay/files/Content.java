package dev.assay.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.util.function.Consumer;

/** A file with its compression taken off. */
final class Content implements Closeable {
    private final Source source;
    private final Consumer<String> notes;
    private final ByteInput raw;
    private final ByteInput in;

    Content(Source source, Consumer<String> notes) throws IOException {
        this.source = source;
        this.notes = notes;
        raw = new ByteInput(source.open());
        in = GzipMembers.startsMember(raw.peek(4)) ? new ByteInput(new GzipMembers(raw)) : raw;
    }

    RowReader reader(Scratch scratch) throws IOException {
        return new String(in.peek(64), UTF_8).strip().startsWith("[")
                ? new JsonValuesReader(in, new Decoding(notes))
                : new JsonLinesReader(in, (byte) '\n', new Decoding(notes));
    }

    String place() {
        return ", near byte " + raw.position();
    }

    double share() {
        return source.size() <= 0 || in.filled() == 0 ? 0 : (double) raw.position() / source.size();
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
