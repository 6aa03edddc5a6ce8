package dev.assay.runtime;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;

/** The records that a relay has read and not yet committed, by partition and in order. Used by one thread. */
final class RelayWindow {
    private static final long HELD_BYTES = 64 << 20;

    /** How far finished records may run ahead of a slow one, in windows. */
    private static final long RUN_AHEAD = 8;

    record Work(ConsumerRecord<byte[], byte[]> record, CompletableFuture<List<Relay.Output>> outputs) {}

    private final Relay.Step step;
    private final Deque<ConsumerRecord<byte[], byte[]>> waiting = new ArrayDeque<>();
    private final Map<TopicPartition, Deque<Work>> started = new HashMap<>();
    private final AtomicInteger unfinished = new AtomicInteger();
    private int held;
    private long heldBytes;

    RelayWindow(Relay.Step step) {
        this.step = step;
    }

    void add(ConsumerRecords<byte[], byte[]> records) {
        records.forEach(waiting::add);
    }

    /** Starts as many waiting records as there is room for. */
    void start() {
        int window = step.window();
        while (!waiting.isEmpty()
                && unfinished.get() < window
                && held < RUN_AHEAD * window
                && heldBytes < HELD_BYTES
                && step.able()) {
            ConsumerRecord<byte[], byte[]> record = waiting.remove();
            unfinished.incrementAndGet();
            held++;
            heldBytes += record.serializedValueSize();
            var outputs = step.start(record).whenComplete((result, error) -> unfinished.decrementAndGet());
            started.computeIfAbsent(partition(record), first -> new ArrayDeque<>())
                    .add(new Work(record, outputs));
        }
    }

    /** Removes the finished records at the front of each partition. */
    List<Work> takeFinished() {
        List<Work> finished = new ArrayList<>();
        for (Deque<Work> queue : started.values()) {
            while (!queue.isEmpty() && queue.element().outputs().isDone()) {
                finished.add(release(queue.remove()));
            }
        }
        return finished;
    }

    /** The first offset not yet taken, for each partition that has one. */
    Map<TopicPartition, Long> firstHeld() {
        Map<TopicPartition, Long> first = new HashMap<>();
        started.forEach((partition, queue) -> {
            if (!queue.isEmpty()) {
                first.put(partition, queue.element().record().offset());
            }
        });
        waiting.forEach(record -> first.putIfAbsent(partition(record), record.offset()));
        return first;
    }

    void drop(Collection<TopicPartition> partitions) {
        waiting.removeIf(record -> partitions.contains(partition(record)));
        partitions.stream()
                .map(started::remove)
                .filter(Objects::nonNull)
                .forEach(queue -> queue.forEach(this::release));
    }

    boolean backedUp() {
        return !waiting.isEmpty();
    }

    boolean working() {
        return held > 0;
    }

    /** Whether all that was started has finished, so that waiting would not add to a commit. */
    boolean finished() {
        return working() && unfinished.get() == 0;
    }

    private Work release(Work work) {
        held--;
        heldBytes -= work.record().serializedValueSize();
        return work;
    }

    static TopicPartition partition(ConsumerRecord<?, ?> record) {
        return new TopicPartition(record.topic(), record.partition());
    }
}
