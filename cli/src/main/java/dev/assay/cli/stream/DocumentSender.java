package dev.assay.cli.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.core.Failure;
import dev.assay.files.BadRow;
import dev.assay.files.Row;
import dev.assay.messages.Topic;
import dev.assay.runtime.Cluster;
import dev.assay.runtime.Rejections;
import dev.assay.runtime.Topics;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Sends rows to the documents topic, and can always say how many from the start are safely there. */
final class DocumentSender implements AutoCloseable {
    private final Cluster cluster;
    private final KafkaProducer<byte[], byte[]> producer;
    private final int limit;
    private final Consumer<String> say;
    private final Thread onSignal = new Thread(this::stop, "publish-stop");
    private final Deque<Future<?>> unconfirmed = new ArrayDeque<>();
    private long confirmed;
    private boolean stopped;

    DocumentSender(Cluster cluster, long skipped, Consumer<String> say) {
        Topics.require(cluster, Topic.DOCUMENTS);
        this.cluster = cluster;
        this.say = say;
        confirmed = skipped;
        limit = Topics.recordLimit(cluster, Topic.DOCUMENTS);
        producer = cluster.producer(Map.of("linger.ms", 10));
        Runtime.getRuntime().addShutdownHook(onSignal);
    }

    synchronized Row send(Row row) {
        if (stopped) {
            throw new Failure("Publishing was stopped.");
        }
        byte[] key = row.text("id").map(id -> id.getBytes(UTF_8)).orElse(null);
        byte[] value = row.bytes();
        if (Rejections.size(key, List.of(), value) > limit) {
            throw new BadRow("row too large", cluster.topic(Topic.DOCUMENTS) + " takes " + limit + " bytes");
        }
        unconfirmed.add(producer.send(new ProducerRecord<>(cluster.topic(Topic.DOCUMENTS), key, value)));
        confirm(false);
        return row;
    }

    /** Counts a row that is not sent. */
    synchronized void passOver() {
        unconfirmed.add(CompletableFuture.completedFuture(null));
        confirm(false);
    }

    synchronized void finish() {
        confirm(true);
        stopped = true;
    }

    private void confirm(boolean all) {
        while (!unconfirmed.isEmpty() && (all || unconfirmed.element().isDone())) {
            cluster.await(unconfirmed.element());
            unconfirmed.remove();
            confirmed++;
        }
    }

    private synchronized void stop() {
        if (stopped) {
            return;
        }
        stopped = true;
        producer.close(Duration.ofSeconds(10));
        try {
            confirm(true);
        } catch (Failure e) {
            say.accept("Kafka did not confirm every row, so going on may repeat a few.");
        }
        if (confirmed > 0) {
            say.accept("The first " + confirmed + " rows are done. Go on with --skip " + confirmed + ".");
        }
    }

    @Override
    public void close() {
        stop();
        producer.close(Duration.ZERO);
    }
}
