package dev.assay.cli.ops;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** What KEDA's Kafka scaler computes for a rendered ScaledObject, from plain offsets and nothing of Assay's. */
final class KedaLag {
    private KedaLag() {}

    /** The lag of each trigger, by consumer group. The workload sleeps only when all are zero. */
    static Map<String, Long> of(JsonNode scaledObject, Admin admin) throws ExecutionException, InterruptedException {
        Map<String, Long> lags = new TreeMap<>();
        for (JsonNode trigger : scaledObject.at("/spec/triggers")) {
            lags.put(trigger.at("/metadata/consumerGroup").asText(), lag(trigger.path("metadata"), admin));
        }
        return lags;
    }

    private static long lag(JsonNode trigger, Admin admin) throws ExecutionException, InterruptedException {
        String topic = trigger.path("topic").asText();
        Map<TopicPartition, OffsetSpec> partitions =
                admin.describeTopics(List.of(topic)).allTopicNames().get().get(topic).partitions().stream()
                        .collect(Collectors.toMap(
                                info -> new TopicPartition(topic, info.partition()), info -> OffsetSpec.latest()));
        Map<TopicPartition, OffsetAndMetadata> committed = admin.listConsumerGroupOffsets(
                        trigger.path("consumerGroup").asText())
                .partitionsToOffsetAndMetadata()
                .get();
        long lag = 0;
        // The high watermark, which counts transaction markers.
        for (var end : admin.listOffsets(partitions).all().get().entrySet()) {
            OffsetAndMetadata commit = committed.get(end.getKey());
            if (commit != null) {
                lag += end.getValue().offset() - commit.offset();
            } else if (!trigger.path("scaleToZeroOnInvalidOffset").asBoolean()) {
                lag += trigger.path("offsetResetPolicy").asText().equals("earliest")
                        ? end.getValue().offset()
                        : 1;
            }
        }
        return lag;
    }
}
