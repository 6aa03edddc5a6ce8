package dev.assay.runtime;

import dev.assay.core.Failure;
import dev.assay.messages.Topic;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jboss.logging.Logger;

/** Where topics end and how far groups have come. */
public final class Offsets {
    private static final Logger LOG = Logger.getLogger(Offsets.class);

    private Offsets() {}

    /** The log's end less the committed offset, summed over partitions, as autoscalers count it. */
    public static long lag(Cluster cluster, String group, Topic topic) {
        List<TopicPartition> partitions = Topics.partitions(cluster, topic);
        Map<TopicPartition, Long> committed = committed(cluster, group, false);
        Map<TopicPartition, Long> starts = at(cluster, partitions, OffsetSpec.earliest());
        return at(cluster, partitions, OffsetSpec.latest()).entrySet().stream()
                .mapToLong(end -> end.getValue()
                        - Math.max(starts.getOrDefault(end.getKey(), 0L), committed.getOrDefault(end.getKey(), 0L)))
                .sum();
    }

    /** Commits the empty partitions of a group that has yet to start: one with no commit keeps KEDA from reaching zero. */
    static void seed(Cluster cluster, String group, Topic topic) {
        try {
            List<TopicPartition> partitions = Topics.partitions(cluster, topic);
            Map<TopicPartition, Long> committed = committed(cluster, group, true);
            Map<TopicPartition, Long> starts = at(cluster, partitions, OffsetSpec.earliest());
            Map<TopicPartition, OffsetAndMetadata> seeds = new HashMap<>();
            at(cluster, partitions, OffsetSpec.latest()).forEach((partition, end) -> {
                if (end.equals(starts.get(partition)) && committed.getOrDefault(partition, -1L) < end) {
                    seeds.put(partition, new OffsetAndMetadata(end));
                }
            });
            if (!seeds.isEmpty()) {
                cluster.await(cluster.admin()
                        .alterConsumerGroupOffsets(cluster.group(group), seeds)
                        .all());
            }
        } catch (Failure e) {
            LOG.debugf(e, "The group %s has members, and the first of them seeded it", group);
        }
    }

    /** {@code stable} waits for offsets that an open transaction holds. */
    static Map<TopicPartition, Long> committed(Cluster cluster, String group, boolean stable) {
        Map<TopicPartition, Long> offsets = new HashMap<>();
        cluster.await(cluster.admin()
                        .listConsumerGroupOffsets(
                                cluster.group(group), new ListConsumerGroupOffsetsOptions().requireStable(stable))
                        .partitionsToOffsetAndMetadata())
                .forEach((partition, offset) -> {
                    if (offset != null) {
                        offsets.put(partition, offset.offset());
                    }
                });
        return offsets;
    }

    static Map<TopicPartition, Long> at(Cluster cluster, Collection<TopicPartition> partitions, OffsetSpec where) {
        Map<TopicPartition, OffsetSpec> asked =
                partitions.stream().collect(Collectors.toMap(partition -> partition, partition -> where));
        return cluster.await(cluster.admin().listOffsets(asked).all()).entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, found -> found.getValue().offset()));
    }
}
