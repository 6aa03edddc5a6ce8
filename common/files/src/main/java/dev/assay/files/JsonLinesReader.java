package dev.assay.files;

import java.io.EOFException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One object a line. Only a line feed ends a line, so U+2028 and NUL stay inside their row. */
final class JsonLinesReader implements RowReader {
    private final ByteInput in;
    private final byte lineEnd;
    private final Decoding decoding;
    private final RowBuffer buffer = new RowBuffer();
    private long line;

    JsonLinesReader(ByteInput in, byte lineEnd, Decoding decoding) {
        this.in = in;
        this.lineEnd = lineEnd;
        this.decoding = decoding;
    }

    @Override
    public @Nullable Row next() throws IOException {
        while (true) {
            line++;
            buffer.clear();
            boolean whole = in.readUntil(lineEnd, buffer);
            byte[] json = decoding.utf8(buffer.trimmed(), line);
            if (json.length > 0) {
                return parse(json, whole);
            }
            if (!whole) {
                return null;
            }
        }
    }

    private static Row parse(byte[] json, boolean whole) throws IOException {
        try {
            return new Row(RowJson.fields(json), null);
        } catch (BadRow e) {
            if (!whole && json[0] == '{' && e.detail().contains("end-of-input")) {
                throw new EOFException("the file is cut off within this row");
            }
            throw e;
        }
    }

    @Override
    public String format() {
        return "JSONL";
    }

    @Override
    public long line() {
        return line;
    }

    @Override
    public boolean survivesGaps() {
        return true;
    }
}
