package dev.assay.runtime;

import dev.assay.messages.Topic;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The contract of exactly-once work between stream topics; see {@link Routes#relay}. */
public final class Relay {
    private Relay() {}

    /** A record to write. It gets the key and headers of the record that it came from. */
    public record Output(Topic topic, byte[] value) {}

    /** The work for each record. */
    public interface Step {
        /**
         * Starts the work and returns at once. Bad input is an output to {@link Topic#REJECTED}; a future that fails
         * means that the service cannot work just now, and the record is read again.
         */
        CompletableFuture<List<Output>> start(ConsumerRecord<byte[], byte[]> record);

        /** The most records that may be unfinished at once. */
        int window();

        /** Nothing is read while this is false. */
        default boolean able() {
            return true;
        }
    }
}
