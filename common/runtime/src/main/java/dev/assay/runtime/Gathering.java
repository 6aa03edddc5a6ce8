package dev.assay.runtime;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.core.Failure;
import dev.assay.core.Json;
import dev.assay.messages.Reply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;
import org.jspecify.annotations.Nullable;

/**
 * A topology that joins the parts of a delegated request and writes its {@link Reply}. Parts are keyed by their request,
 * so nothing is repartitioned. A windowed join would hold each part until its window closed; this store holds only the
 * requests that are still incomplete.
 *
 * @param part what the parts are called, in the topology's names and in a rejection
 * @param merge adds a part to those before it, which are null for the first. A part may be delivered twice.
 * @param result the reply's body, once the merged parts are complete
 */
public record Gathering<P>(
        String part,
        String store,
        Class<P> type,
        BiFunction<@Nullable P, P, P> merge,
        Function<P, Optional<?>> result) {

    /** Parts to which nothing has been added for this long are repeats after a crash, or belong to a job that is gone. */
    public static final Duration ABANDONED = Duration.ofHours(24);

    public Topology topology(String parts, String replies) {
        return new Topology()
                .addSource(part + "s", new StringDeserializer(), new ByteArrayDeserializer(), parts)
                .addProcessor("gather", () -> new Gatherer(), part + "s")
                .addStateStore(
                        Stores.keyValueStoreBuilder(
                                Stores.inMemoryKeyValueStore(store), Serdes.String(), Serdes.ByteArray()),
                        "gather")
                .addSink("replies", replies, new StringSerializer(), new ByteArraySerializer(), "gather");
    }

    record Incomplete(long changed, JsonNode parts) {}

    private final class Gatherer implements Processor<String, byte[], String, byte[]> {
        private @Nullable ProcessorContext<String, byte[]> context;

        @Override
        public void init(ProcessorContext<String, byte[]> context) {
            this.context = context;
            context.schedule(Duration.ofHours(1), PunctuationType.WALL_CLOCK_TIME, this::dropAbandoned);
        }

        @Override
        public void process(Record<String, byte[]> record) {
            if (record.key() == null || record.value() == null) {
                return;
            }
            byte[] stored = incomplete().get(record.key());
            P merged;
            Optional<?> body;
            try {
                P earlier = stored == null
                        ? null
                        : Json.read(Json.read(stored, Incomplete.class).parts(), type);
                merged = merge.apply(earlier, Json.read(record.value(), type));
                body = result.apply(merged);
            } catch (RuntimeException e) {
                // Whatever is wrong with one record, the thread must live on for the other jobs.
                reply(record, Reply.rejected("Its " + part + " is unreadable: " + Failure.describe(e)));
                return;
            }
            if (body.isEmpty()) {
                incomplete()
                        .put(
                                record.key(),
                                Json.bytes(new Incomplete(context().currentSystemTimeMs(), Json.tree(merged))));
                return;
            }
            reply(record, Reply.done(body.get()));
            if (stored != null) {
                incomplete().delete(record.key());
            }
        }

        private void reply(Record<String, byte[]> record, Reply reply) {
            context().forward(record.withValue(Json.bytes(reply)));
        }

        private void dropAbandoned(long now) {
            List<String> abandoned = new ArrayList<>();
            try (KeyValueIterator<String, byte[]> requests = incomplete().all()) {
                requests.forEachRemaining(entry -> {
                    if (now - Json.read(entry.value, Incomplete.class).changed() > ABANDONED.toMillis()) {
                        abandoned.add(entry.key);
                    }
                });
            }
            abandoned.forEach(incomplete()::delete);
        }

        private KeyValueStore<String, byte[]> incomplete() {
            return context().getStateStore(store);
        }

        private ProcessorContext<String, byte[]> context() {
            return requireNonNull(context);
        }
    }
}
