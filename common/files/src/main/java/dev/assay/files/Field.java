package dev.assay.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A named value, held as a slice of JSON in UTF-8.
 *
 * @param text the value if it is a string
 * @param standIn what JSON output shows in place of a Parquet value that JSON cannot hold, such as NaN
 */
record Field(
        String name,
        byte[] source,
        int start,
        int end,
        @Nullable String text,
        byte @Nullable [] standIn) {
    static Field of(String name, byte[] json, @Nullable String text) {
        return new Field(name, json, 0, json.length, text, null);
    }

    /** A string whose JSON is made only if the row is written. */
    static Field ofText(String name, String text) {
        return new Field(name, NOT_ENCODED, 0, 0, text, null);
    }

    private static final byte[] NOT_ENCODED = {};

    JsonNode value() {
        return text != null ? TextNode.valueOf(text) : RowJson.tree(source, start, end);
    }

    void writeValue(ByteArrayOutputStream out, boolean exact) {
        if (standIn != null && !exact) {
            out.writeBytes(standIn);
        } else if (start == end && text != null) {
            out.writeBytes(RowJson.encode(text));
        } else {
            out.write(source, start, end - start);
        }
    }

    int size() {
        return name.length() + 6 + (start == end && text != null ? text.length() : end - start);
    }
}
