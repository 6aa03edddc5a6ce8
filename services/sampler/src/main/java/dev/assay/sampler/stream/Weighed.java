package dev.assay.sampler.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.core.Failure;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/** A record of the scored topic, as the sampler has read it. */
sealed interface Weighed {
    /** {@code rejection} is a value for the rejected topic. */
    record Refused(byte[] rejection) implements Weighed {}

    /**
     * A row with all that must come out with it, since it may wait in a store for its window to close.
     *
     * @param priority its Gumbel key
     * @param position a hash of where it was read, which tells equal rows apart
     * @param domain a hash of its domain
     */
    record Candidate(
            double priority,
            long position,
            long domain,
            long tokens,
            byte @Nullable [] key,
            Headers headers,
            byte[] row)
            implements Weighed {
        private static final byte VERSION = 1;

        byte[] bytes() {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream(row.length + 128);
            try (DataOutputStream out = new DataOutputStream(bytes)) {
                out.writeByte(VERSION);
                out.writeDouble(priority);
                out.writeLong(position);
                out.writeLong(domain);
                out.writeLong(tokens);
                write(out, key);
                out.writeInt(headers.toArray().length);
                for (Header header : headers) {
                    write(out, header.key().getBytes(UTF_8));
                    write(out, header.value());
                }
                write(out, row);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return bytes.toByteArray();
        }

        static Candidate read(byte[] stored) {
            ByteBuffer in = ByteBuffer.wrap(stored);
            if (in.get() != VERSION) {
                throw new Failure("The sampler's state was written by a newer release. Upgrade this replica.");
            }
            return new Candidate(
                    in.getDouble(),
                    in.getLong(),
                    in.getLong(),
                    in.getLong(),
                    field(in),
                    headers(in),
                    requireNonNull(field(in)));
        }

        private static Headers headers(ByteBuffer in) {
            Headers headers = new RecordHeaders();
            for (int left = in.getInt(); left > 0; left--) {
                headers.add(new String(requireNonNull(field(in)), UTF_8), field(in));
            }
            return headers;
        }

        private static void write(DataOutputStream out, byte @Nullable [] field) throws IOException {
            out.writeInt(field == null ? -1 : field.length);
            if (field != null) {
                out.write(field);
            }
        }

        private static byte @Nullable [] field(ByteBuffer in) {
            int length = in.getInt();
            if (length < 0) {
                return null;
            }
            byte[] field = new byte[length];
            in.get(field);
            return field;
        }
    }
}
