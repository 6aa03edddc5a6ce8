package dev.assay.console.live;

import dev.assay.core.Store;
import dev.assay.messages.stream.ModelEvent;
import dev.assay.runtime.Cluster;
import dev.assay.runtime.ModelRegistry;
import dev.assay.runtime.StreamStatus;
import java.nio.file.Path;
import java.util.Optional;

/** The stream of a cluster. */
public record KafkaStream(Cluster cluster, Store store) implements LiveStream {
    @Override
    public StreamStatus status() {
        return StreamStatus.read(cluster);
    }

    @Override
    public long lag(StreamStatus status) {
        return status.lag().getOrDefault(cluster.group("scorer"), 0L);
    }

    @Override
    public Optional<String> model() {
        return new ModelRegistry(cluster).published().stream().findFirst().map(ModelEvent::checksum);
    }

    @Override
    public String publish(Path model) {
        return new ModelRegistry(cluster).publish(store, model).checksum();
    }
}
