package dev.assay.runtime;

import dev.assay.core.Failure;
import dev.assay.messages.Service;
import dev.assay.messages.Topic;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.smallrye.reactive.messaging.kafka.KafkaConnector;
import io.smallrye.reactive.messaging.kafka.api.IncomingKafkaRecordMetadata;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.jboss.logging.Logger;

/**
 * A service's job topic as a Reactive Messaging channel. Requests of one partition run side by side and are
 * acknowledged in any order; the connector keeps polling meanwhile, so slow work causes no rebalance.
 */
final class JobChannel {
    static final Duration COMMIT_INTERVAL = Duration.ofMillis(300);

    private static final Logger LOG = Logger.getLogger(JobChannel.class);

    private volatile Optional<String> failure = Optional.empty();

    JobChannel(KafkaConnector connector, Cluster cluster, Service service, JobWorker worker, int concurrency) {
        Map<String, String> config = new HashMap<>();
        cluster.consumerConfig(cluster.membership(group(service)))
                .forEach((key, value) -> config.put(key, value.toString()));
        config.put("channel-name", service.id() + "-jobs");
        config.put("topic", cluster.topic(Topic.jobsOf(service)));
        config.put("key.deserializer", ByteArrayDeserializer.class.getName());
        config.put("value.deserializer", ByteArrayDeserializer.class.getName());
        config.put("commit-strategy", "throttled");
        config.put("throttled.unprocessed-record-max-age.ms", "0");
        config.put("auto.commit.interval.ms", Long.toString(COMMIT_INTERVAL.toMillis()));
        config.put("max.poll.records", "128");
        config.put("poll-timeout", "100");
        for (String feature : List.of("cloud-events", "tracing-enabled", "health-enabled", "graceful-shutdown")) {
            config.put(feature, "false");
        }
        var channel = new SmallRyeConfigBuilder()
                .withSources(new PropertiesConfigSource(config, "channel", 100))
                .build();
        Multi.createFrom()
                .publisher(connector.getPublisher(channel))
                .onItem()
                .transformToUni(message -> Uni.createFrom()
                        .completionStage(() -> worker.handle(record(message)).thenCompose(done -> message.ack())))
                // Twice the threads, so that none idles while a reply is on its way to Kafka.
                .merge(2 * concurrency)
                .subscribe()
                .with(done -> {}, error -> {
                    failure = Optional.of("the job channel stopped: " + Failure.describe(error));
                    LOG.errorf(error, "The %s service's job channel stopped", service.id());
                });
    }

    static String group(Service service) {
        return service.id() + ".jobs";
    }

    Optional<String> failure() {
        return failure;
    }

    @SuppressWarnings("unchecked") // The deserializers are set above.
    private static ConsumerRecord<byte[], byte[]> record(Message<?> message) {
        return message.getMetadata(IncomingKafkaRecordMetadata.class)
                .orElseThrow()
                .getRecord();
    }
}
