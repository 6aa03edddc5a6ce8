package dev.assay.sampler.stream;

import dev.assay.messages.Topic;
import dev.assay.runtime.Routes;
import dev.assay.runtime.Topics;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Named;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.Repartitioned;
import org.apache.kafka.streams.processor.WallclockTimestampExtractor;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueBytesStoreSupplier;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.Stores;

/**
 * From the scored topic to the selected one, exactly once. A fraction is kept within each partition, with no
 * repartitioning. A token budget re-keys rows by domain, so that one task sees all of a domain's.
 */
public final class SelectionTopology {
    private static final Produced<byte[], byte[]> AS_BYTES = Produced.with(Serdes.ByteArray(), Serdes.ByteArray());

    private SelectionTopology() {}

    public static void define(Routes routes) {
        if (routes.streaming()) {
            StreamRule rule = StreamRule.of(routes.settings());
            int limit = Topics.recordLimit(routes.cluster(), Topic.SELECTED);
            routes.topology("sampler", build(routes.cluster().prefix(), rule, limit, routes.meters()), true);
        }
    }

    static Topology build(String prefix, StreamRule rule, int recordLimit, MeterRegistry meters) {
        StreamsBuilder builder = new StreamsBuilder();
        KStream<byte[], Weighed> weighed = builder.stream(
                        Topic.SCORED.named(prefix),
                        Consumed.with(Serdes.ByteArray(), Serdes.ByteArray())
                                .withTimestampExtractor(new WallclockTimestampExtractor())
                                .withName("scored"))
                .process(() -> new Weighing(rule, recordLimit), Named.as("weigh"));
        only(weighed, Weighed.Refused.class, "refused")
                .mapValues(Weighed.Refused::rejection, Named.as("rejection"))
                .to(Topic.REJECTED.named(prefix), AS_BYTES.withName("rejected"));
        KStream<byte[], Weighed.Candidate> candidates = only(weighed, Weighed.Candidate.class, "candidate");
        Counter selected = meters.counter("assay.selected");
        (rule.tokens().isPresent() ? withinBudget(builder, candidates, rule) : fraction(builder, candidates, rule))
                .peek((key, row) -> selected.increment(), Named.as("count"))
                .to(Topic.SELECTED.named(prefix), AS_BYTES.withName("selected"));
        return builder.build();
    }

    private static KStream<byte[], byte[]> fraction(
            StreamsBuilder builder, KStream<byte[], Weighed.Candidate> candidates, StreamRule rule) {
        builder.addStateStore(
                store(Stores.inMemoryKeyValueStore(FractionKeeper.STORE)).withCachingEnabled());
        return candidates.process(
                () -> new FractionKeeper(rule.keep()), Named.as("keep-fraction"), FractionKeeper.STORE);
    }

    private static KStream<byte[], byte[]> withinBudget(
            StreamsBuilder builder, KStream<byte[], Weighed.Candidate> candidates, StreamRule rule) {
        builder.addStateStore(store(Stores.persistentKeyValueStore(BudgetKeeper.CANDIDATES)));
        builder.addStateStore(store(Stores.inMemoryKeyValueStore(BudgetKeeper.BUDGETS)));
        return candidates
                .process(Packing::new, Named.as("key-by-domain"))
                .repartition(
                        Repartitioned.with(Serdes.Long(), Serdes.ByteArray()).withName("by-domain"))
                .process(
                        () -> new BudgetKeeper(rule.tokens().orElseThrow(), rule.window()),
                        Named.as("keep-budget"),
                        BudgetKeeper.CANDIDATES,
                        BudgetKeeper.BUDGETS);
    }

    private static StoreBuilder<KeyValueStore<Bytes, byte[]>> store(KeyValueBytesStoreSupplier kind) {
        return Stores.keyValueStoreBuilder(kind, Serdes.Bytes(), Serdes.ByteArray());
    }

    private static <T> KStream<byte[], T> only(KStream<byte[], Weighed> all, Class<T> kind, String name) {
        return all.filter((key, value) -> kind.isInstance(value), Named.as("is-" + name))
                .mapValues(value -> kind.cast(value), Named.as("as-" + name));
    }

    /** The headers travel inside the value, and so are left off the record. */
    private static final class Packing extends ContextualProcessor<byte[], Weighed.Candidate, Long, byte[]> {
        @Override
        public void process(Record<byte[], Weighed.Candidate> record) {
            context()
                    .forward(
                            new Record<>(record.value().domain(), record.value().bytes(), record.timestamp()));
        }
    }
}
