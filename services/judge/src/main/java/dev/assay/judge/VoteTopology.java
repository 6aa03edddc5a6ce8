package dev.assay.judge;

import dev.assay.core.Failure;
import dev.assay.core.Json;
import dev.assay.messages.Reply;
import dev.assay.messages.judge.Ballot;
import dev.assay.methods.criteria.Verdict;
import dev.assay.methods.criteria.Vote;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
 * Tallies ballots. They are keyed by their request, so nothing is repartitioned. The store holds only the pairs whose
 * votes are still arriving; a pair with measured votes alone never touches it.
 */
final class VoteTopology {
    static final String OPEN_TALLIES = "open-tallies";

    /** A tally that nothing has been added to for this long belongs to a job that is gone. */
    static final Duration ABANDONED = Duration.ofHours(24);

    private VoteTopology() {}

    static Topology build(String votes, String replies) {
        return new Topology()
                .addSource("ballots", new StringDeserializer(), new ByteArrayDeserializer(), votes)
                .addProcessor("tally", Counting::new, "ballots")
                .addStateStore(
                        Stores.keyValueStoreBuilder(
                                Stores.inMemoryKeyValueStore(OPEN_TALLIES), Serdes.String(), Serdes.ByteArray()),
                        "tally")
                .addSink("replies", replies, new StringSerializer(), new ByteArraySerializer(), "tally");
    }

    /** The votes so far, as one ballot. */
    record OpenTally(long changed, Ballot ballot) {}

    private static final class Counting implements Processor<String, byte[], String, byte[]> {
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
            byte[] stored = open().get(record.key());
            Ballot ballot;
            try {
                ballot = merge(
                        stored == null
                                ? null
                                : Json.read(stored, OpenTally.class).ballot(),
                        Json.read(record.value(), Ballot.class));
            } catch (RuntimeException e) {
                // Whatever is wrong with one record, the thread must live on for the other jobs.
                context()
                        .forward(record.withValue(
                                Json.bytes(Reply.rejected("Its ballot is unreadable: " + Failure.describe(e)))));
                return;
            }
            if (ballot.total() == Ballot.OPEN || ballot.votes().size() < ballot.total()) {
                open().put(record.key(), Json.bytes(new OpenTally(context().currentSystemTimeMs(), ballot)));
                return;
            }
            context()
                    .forward(
                            record.withValue(Json.bytes(Reply.done(ballot.rule().tally(ballot.votes())))));
            if (stored != null) {
                open().delete(record.key());
            }
        }

        /** A criterion has one vote, however often it is delivered; only a failure gives way to a later verdict. */
        private static Ballot merge(@Nullable Ballot earlier, Ballot later) {
            Map<String, Vote> votes = new LinkedHashMap<>();
            for (Ballot ballot : earlier == null ? List.of(later) : List.of(earlier, later)) {
                for (Vote vote : ballot.votes()) {
                    Objects.requireNonNull(vote.verdict(), "a vote has no verdict");
                    votes.merge(
                            vote.criterion(),
                            vote,
                            (first, second) -> first.verdict() == Verdict.FAILED ? second : first);
                }
            }
            int total = earlier == null || later.total() != Ballot.OPEN ? later.total() : earlier.total();
            return Ballot.of(
                    Objects.requireNonNull(later.rule(), "it has no rule"), List.copyOf(votes.values()), total);
        }

        private void dropAbandoned(long now) {
            List<String> abandoned = new ArrayList<>();
            try (KeyValueIterator<String, byte[]> tallies = open().all()) {
                tallies.forEachRemaining(entry -> {
                    if (now - Json.read(entry.value, OpenTally.class).changed() > ABANDONED.toMillis()) {
                        abandoned.add(entry.key);
                    }
                });
            }
            abandoned.forEach(open()::delete);
        }

        private KeyValueStore<String, byte[]> open() {
            return context().getStateStore(OPEN_TALLIES);
        }

        private ProcessorContext<String, byte[]> context() {
            return Objects.requireNonNull(context);
        }
    }
}
