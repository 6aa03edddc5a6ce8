package dev.assay.files;

import java.io.EOFException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The elements of JSON arrays, or indented objects one after another. It only finds where each ends, so that a
 * malformed or oversized element costs no other.
 */
final class JsonValuesReader implements RowReader {
    private final ByteInput in;
    private final Decoding decoding;
    private final RowBuffer buffer = new RowBuffer();
    private boolean inArray;
    private long row;

    JsonValuesReader(ByteInput in, Decoding decoding) {
        this.in = in;
        this.decoding = decoding;
    }

    @Override
    public @Nullable Row next() throws IOException {
        row++;
        for (int b = in.peek(); b >= 0; b = in.peek()) {
            if (b == (inArray ? ']' : '[')) {
                inArray = !inArray;
            } else if (b > ' ' && b != ',' && b != 0xEF && b != 0xBB && b != 0xBF) {
                readValue();
                return new Row(RowJson.fields(decoding.utf8(buffer.trimmed(), row)), null);
            }
            in.skipNBytes(1);
        }
        if (inArray) {
            throw new EOFException("the file is cut off before the array's closing bracket");
        }
        return null;
    }

    private void readValue() throws IOException {
        buffer.clear();
        long depth = 0;
        while (true) {
            int b = in.read();
            if (b < 0) {
                throw cutOff();
            }
            buffer.add(b);
            if (b == '"') {
                readString();
            }
            depth += b == '{' || b == '[' ? 1 : b == '}' || b == ']' ? -1 : 0;
            if (depth <= 0 && (b == '}' || b == ']' || in.peek() < 0 || ",]{\n".indexOf(in.peek()) >= 0)) {
                return;
            }
        }
    }

    private void readString() throws IOException {
        boolean escaped = false;
        for (int b = in.read(); b >= 0; b = in.read()) {
            buffer.add(b);
            if (b == '"' && !escaped) {
                return;
            }
            escaped = !escaped && b == '\\';
        }
        throw cutOff();
    }

    private static EOFException cutOff() {
        return new EOFException("the file ends within this row: it is cut off, or a quote or bracket is not closed");
    }

    @Override
    public String format() {
        return "JSON";
    }

    @Override
    public long line() {
        return row;
    }
}
