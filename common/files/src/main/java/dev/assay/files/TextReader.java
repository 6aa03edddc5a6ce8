package dev.assay.files;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A text, Markdown or source file as one document, whose id is the file's name. */
final class TextReader implements RowReader {
    private final ByteInput in;
    private final String name;
    private final Decoding decoding;
    private boolean read;

    TextReader(ByteInput in, String name, Decoding decoding) {
        this.in = in;
        this.name = name;
        this.decoding = decoding;
    }

    @Override
    public @Nullable Row next() throws IOException {
        if (read) {
            return null;
        }
        read = true;
        byte[] bytes = in.readNBytes(Limits.TEXT_BYTES + 1);
        if (bytes.length > Limits.TEXT_BYTES) {
            throw BadRow.textTooLarge();
        }
        String text = new String(bytes, decoding.charset(bytes, 1));
        return Row.EMPTY.with("id", name).with("text", text.replace(text.contains("\n") ? "\r\n" : "\r", "\n"));
    }

    @Override
    public long line() {
        return 1;
    }

    @Override
    public String format() {
        return "text";
    }
}
