package dev.assay.scorer.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import dev.assay.core.Json;
import dev.assay.files.BadRow;
import dev.assay.files.DocumentFields;
import dev.assay.files.Row;
import java.io.IOException;
import java.util.Locale;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** Reads a value of the documents topic: a JSON row, or plain text. Unlike a file's, its encoding is never guessed. */
final class StreamRecords {
    private static final String CONTENT_TYPE = "content-type";

    private StreamRecords() {}

    /** Throws {@link BadRow} if the value is no row. */
    static Row row(byte @Nullable [] value, Headers headers, DocumentFields fields) {
        if (value == null) {
            throw new BadRow("tombstone", "the record has no value");
        }
        Header header = headers.lastHeader(CONTENT_TYPE);
        String type = header == null || header.value() == null
                ? ""
                : new String(header.value(), UTF_8).toLowerCase(Locale.ROOT);
        int start = value.length >= 3 && value[0] == (byte) 0xEF && value[1] == (byte) 0xBB && value[2] == (byte) 0xBF
                ? 3
                : 0;
        int first = firstSign(value, start);
        if (!type.startsWith("text/") && (first == '{' || type.contains("json") || (first == '[' && isJson(value)))) {
            return Row.parseUtf8(value);
        }
        return Row.ofUtf8(fields.text().isEmpty() ? "text" : fields.text(), value);
    }

    /** The fixed word for a reason. */
    static String code(BadRow refusal) {
        return refusal.reason().toLowerCase(Locale.ROOT).replace("-", "").replace(' ', '_');
    }

    /** Prose may begin with a bracket too, so only what reads as JSON counts as JSON. */
    private static boolean isJson(byte[] value) {
        try (JsonParser parser = Json.MAPPER.createParser(value)) {
            parser.nextToken();
            parser.skipChildren();
            return parser.nextToken() == null;
        } catch (IOException e) {
            return e instanceof com.fasterxml.jackson.core.exc.StreamConstraintsException;
        }
    }

    private static int firstSign(byte[] value, int start) {
        for (int i = start; i < value.length; i++) {
            if (!Character.isWhitespace(value[i] & 0xFF)) {
                return value[i];
            }
        }
        return -1;
    }
}
