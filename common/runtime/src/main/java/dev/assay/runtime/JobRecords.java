package dev.assay.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.messages.Operation;
import dev.assay.messages.Topic;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;

/** The form of a request on a job topic: the key {@code <job>/<row>}, two headers, and JSON. */
final class JobRecords {
    static final String VERSION = "1";
    static final String VERSION_HEADER = "assay.version";
    static final String OPERATION_HEADER = "assay.operation";
    static final Pattern KEY = Pattern.compile("([\\w-]+\\.\\d{1,18})/(\\d{1,18})");

    private JobRecords() {}

    /** Rows are dealt to the partitions in turn, since a hash would leave one replica working after the others. */
    static ProducerRecord<byte[], byte[]> request(
            Cluster cluster, Operation<?, ?> operation, String job, long row, int partitions, byte[] value) {
        int partition = Math.floorMod(job.hashCode() + row, partitions);
        var record = new ProducerRecord<>(
                cluster.topic(Topic.jobsOf(operation.service())), partition, (job + "/" + row).getBytes(UTF_8), value);
        record.headers()
                .add(VERSION_HEADER, VERSION.getBytes(UTF_8))
                .add(OPERATION_HEADER, operation.name().getBytes(UTF_8));
        return record;
    }

    static String key(ConsumerRecord<byte[], byte[]> record) {
        return record.key() == null ? "" : new String(record.key(), UTF_8);
    }

    static String header(ConsumerRecord<byte[], byte[]> record, String name) {
        Header header = record.headers().lastHeader(name);
        return header == null || header.value() == null ? "" : new String(header.value(), UTF_8);
    }
}
