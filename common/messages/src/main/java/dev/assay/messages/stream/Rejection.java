package dev.assay.messages.stream;

import org.jspecify.annotations.Nullable;

/**
 * A value of the rejected topic. {@code code} is one of a few fixed words and {@code reason} a sentence. The record
 * itself stays at its position in {@code topic}, from where a replay takes it.
 */
public record Rejection(
        int version,
        String code,
        String reason,
        String topic,
        int partition,
        long offset,
        @Nullable String id,
        String excerpt) {
    public static final int VERSION = 1;
}
