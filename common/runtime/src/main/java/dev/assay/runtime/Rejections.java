package dev.assay.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.assay.core.Json;
import dev.assay.messages.Topic;
import dev.assay.messages.stream.Rejection;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Writes the rejected topic's values. */
public final class Rejections {
    private static final int EXCERPT_BYTES = 200;

    private Rejections() {}

    public static Relay.Output of(
            ConsumerRecord<byte[], byte[]> record, String code, String reason, @Nullable String id) {
        byte[] value = requireNonNullElse(record.value(), new byte[0]);
        String excerpt = new String(value, 0, Math.min(value.length, EXCERPT_BYTES), UTF_8);
        return new Relay.Output(
                Topic.REJECTED,
                Json.bytes(new Rejection(
                        Rejection.VERSION,
                        code,
                        shortened(reason),
                        record.topic(),
                        record.partition(),
                        record.offset(),
                        id == null ? null : shortened(id),
                        excerpt)));
    }

    /** At most the bytes that a record takes; see {@link Topics#recordLimit}. */
    public static long size(byte @Nullable [] key, Iterable<Header> headers, byte @Nullable [] value) {
        long size = length(key) + length(value);
        for (Header header : headers) {
            size += 3L * header.key().length() + length(header.value()) + 10;
        }
        return size;
    }

    private static long length(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }

    /** Both come from the user's record, and a rejection must always fit its topic. */
    private static String shortened(String text) {
        return text.length() > 1000 ? text.substring(0, 1000) : text;
    }
}
