package dev.assay.runtime;

import dev.assay.core.Store;
import dev.assay.messages.Jobs;
import dev.assay.messages.Service;
import dev.assay.messages.Topic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Runs services in this process: one in a pod, or all of them inside a command. */
public final class Host implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Host.class);
    private static final Duration KAFKA_LOST_AFTER = Duration.ofSeconds(8);

    final Container container;
    final Cluster cluster;
    final Store store;
    final boolean streaming;
    final Presence presence;
    private final Duration patience;
    private final Map<Service, ServiceRoutes> services = new ConcurrentSkipListMap<>();
    private @Nullable KafkaJobs jobs;

    /** A host that is not {@code streaming} serves one command's jobs, and has nothing to drain when that ends. */
    public Host(Container container, Cluster cluster, boolean streaming) {
        this.container = container;
        this.cluster = cluster;
        this.streaming = streaming;
        patience = Duration.ofSeconds(cluster.settings().integer(ClusterSettings.DRAIN_SECONDS, 0, 86_400));
        store = ClusterSettings.store(cluster.settings());
        Topics.prepare(
                cluster,
                Arrays.stream(Topic.values())
                        .filter(topic ->
                                streaming || topic.kind() == Topic.Kind.JOB || topic.kind() == Topic.Kind.SIGNAL)
                        .toList());
        presence = new Presence(cluster);
        container.vitals.readiness.put(
                "kafka",
                () -> presence.outage().compareTo(KAFKA_LOST_AFTER) > 0
                        ? Optional.of("Kafka does not answer")
                        : Optional.empty());
    }

    /** The services on the class path. */
    public static List<ServiceDefinition> definitions() {
        return ServiceLoader.load(ServiceDefinition.class).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
    }

    /** Starts those that do not run yet. None starts unless all accept their settings. */
    public void start(Collection<Service> wanted) {
        List<ServiceRoutes> defined = new ArrayList<>();
        for (ServiceDefinition definition : definitions()) {
            if (wanted.contains(definition.service()) && !services.containsKey(definition.service())) {
                ServiceRoutes routes = new ServiceRoutes(this, definition.service());
                services.put(definition.service(), routes);
                definition.define(routes);
                defined.add(routes);
            }
        }
        defined.forEach(ServiceRoutes::start);
        container.vitals.readiness.remove(Vitals.STARTING);
        LOG.infof(
                "Running %s on %s",
                wanted.stream().map(Service::id).collect(Collectors.joining(", ")), cluster.bootstrap());
    }

    public synchronized Jobs jobs() {
        if (jobs == null) {
            jobs = new KafkaJobs(cluster, presence);
        }
        return jobs;
    }

    /** What keeps the services from working just now. */
    public List<String> obstacles() {
        return container.vitals.readiness.values().stream()
                .map(Supplier::get)
                .flatMap(Optional::stream)
                .toList();
    }

    @Override
    public void close() {
        if (!streaming) {
            return;
        }
        container.vitals.readiness.put(Vitals.STARTING, () -> Optional.of("stopping"));
        try {
            for (Thread drain : services.values().stream()
                    .flatMap(routes -> routes.drain(patience).stream())
                    .toList()) {
                drain.join();
            }
            // Lets the job channels commit their last acknowledgements.
            Thread.sleep(2 * JobChannel.COMMIT_INTERVAL.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        services.values().forEach(ServiceRoutes::close);
        presence.close();
        LOG.info("Stopped");
        Logs.silence();
        // With Kafka gone its clients would wait a minute to say goodbye.
        try {
            Threads.start("container-stop", container::stop).join(5000);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
