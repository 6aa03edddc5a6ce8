package dev.assay.critique.writing;

import dev.assay.core.Failure;
import dev.assay.core.Json;
import dev.assay.messages.Reply;
import dev.assay.messages.critique.Critiques;
import dev.assay.methods.critique.Effort;
import dev.assay.methods.critique.PathOutcome;
import dev.assay.methods.critique.Yield;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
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
 * Joins the two paths of Eval-Instruct by their row's id, {@code <job>/<row>}, which is already their key: nothing is
 * repartitioned. A windowed join would hold every critique until its window closed; this store holds a path only until
 * its partner comes.
 */
final class CrossValidationTopology {
    static final String WAITING = "waiting-paths";

    /** A path that has waited this long is a repeat after a crash, or belongs to a job that is gone. */
    static final Duration ABANDONED = Duration.ofHours(24);

    private CrossValidationTopology() {}

    static Topology build(String paths, String replies) {
        return new Topology()
                .addSource("paths", new StringDeserializer(), new ByteArrayDeserializer(), paths)
                .addProcessor("cross-validate", Join::new, "paths")
                .addStateStore(
                        Stores.keyValueStoreBuilder(
                                Stores.inMemoryKeyValueStore(WAITING), Serdes.String(), Serdes.ByteArray()),
                        "cross-validate")
                .addSink("replies", replies, new StringSerializer(), new ByteArraySerializer(), "cross-validate");
    }

    record Waiting(long since, Critiques.PathEnd end) {}

    private static final class Join implements Processor<String, byte[], String, byte[]> {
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
            Optional<Reply> reply;
            try {
                reply = join(record.key(), Json.read(record.value(), Critiques.PathEnd.class));
            } catch (UncheckedIOException | NullPointerException e) {
                // Whatever is wrong with one record, the thread must live on for the other rows.
                reply = Optional.of(Reply.rejected("unreadable path: " + Failure.describe(e)));
            }
            reply.ifPresent(value -> {
                context().forward(record.withValue(Json.bytes(value)));
                waiting().delete(record.key());
            });
        }

        private Optional<Reply> join(String row, Critiques.PathEnd end) {
            int path = end.outcome().path();
            byte[] stored = waiting().get(row);
            Critiques.PathEnd other =
                    stored == null ? null : Json.read(stored, Waiting.class).end();
            if (other == null || other.outcome().path() == path) {
                waiting().put(row, Json.bytes(new Waiting(context().currentSystemTimeMs(), end)));
                return Optional.empty();
            }
            Effort whole = end.effort().prompts() >= other.effort().prompts() ? end.effort() : other.effort();
            Yield made = PathOutcome.crossValidate(end.outcome(), other.outcome());
            return Optional.of(Reply.done(new Critiques.Taught(Critiques.VERSION, made, whole)));
        }

        private void dropAbandoned(long now) {
            List<String> abandoned = new ArrayList<>();
            try (KeyValueIterator<String, byte[]> paths = waiting().all()) {
                paths.forEachRemaining(entry -> {
                    if (now - Json.read(entry.value, Waiting.class).since() > ABANDONED.toMillis()) {
                        abandoned.add(entry.key);
                    }
                });
            }
            abandoned.forEach(waiting()::delete);
        }

        private KeyValueStore<String, byte[]> waiting() {
            return context().getStateStore(WAITING);
        }

        private ProcessorContext<String, byte[]> context() {
            return Objects.requireNonNull(context);
        }
    }
}
