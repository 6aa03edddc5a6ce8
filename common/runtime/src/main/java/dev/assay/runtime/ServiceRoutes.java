package dev.assay.runtime;

import dev.assay.core.Failure;
import dev.assay.core.Json;
import dev.assay.core.Settings;
import dev.assay.core.Store;
import dev.assay.messages.Handler;
import dev.assay.messages.Jobs;
import dev.assay.messages.Operation;
import dev.assay.messages.Reply;
import dev.assay.messages.Service;
import dev.assay.messages.Topic;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.TopologyDescription;
import org.jboss.logging.Logger;

/** What one service has registered, and the channels, relays and topologies that run it. */
final class ServiceRoutes implements Routes {
    private static final Logger LOG = Logger.getLogger(ServiceRoutes.class);

    private interface Drain {
        void within(Duration patience) throws InterruptedException;
    }

    private final Host host;
    private final Service service;
    private final Map<String, Delegate<byte[]>> operations = new HashMap<>();
    private final List<Runnable> starts = new ArrayList<>();
    private final List<Drain> drains = new ArrayList<>();
    private final Deque<AutoCloseable> resources = new ConcurrentLinkedDeque<>();
    private final Optional<Traces> traces;
    private int concurrency = 4;

    ServiceRoutes(Host host, Service service) {
        this.host = host;
        this.service = service;
        traces = host.cluster
                .settings()
                .optional(ClusterSettings.TRACES_ENDPOINT)
                .map(endpoint -> new Traces(host.cluster.settings(), service, host.cluster.instance()));
        traces.ifPresent(resources::push);
    }

    @Override
    public Settings settings() {
        return cluster().settings();
    }

    @Override
    public Store store() {
        return host.store;
    }

    @Override
    public Jobs jobs() {
        return host.jobs();
    }

    @Override
    public MeterRegistry meters() {
        return host.container.meters;
    }

    @Override
    public Cluster cluster() {
        return host.cluster;
    }

    @Override
    public boolean streaming() {
        return host.streaming;
    }

    @Override
    public void concurrency(int requests) {
        concurrency = Math.max(concurrency, requests);
    }

    @Override
    public <Q, R> void answer(Operation<Q, R> operation, Handler<Q, R> handler) {
        delegate(operation, (request, call) -> call.publish(Topic.REPLIES, Reply.of(handler.handle(request, call))));
    }

    @Override
    public <Q, R> void delegate(Operation<Q, R> operation, Delegate<Q> handler) {
        Delegate<byte[]> work = (request, call) -> handler.handle(Json.read(request, operation.request()), call);
        operations.put(
                operation.name(),
                traces.map(tracer -> tracer.around(operation.name(), work)).orElse(work));
    }

    @Override
    public void topology(String name, Topology topology, boolean exactlyOnce) {
        starts.add(() -> {
            sources(topology).forEach(topic -> watchLag(name, topic, true));
            RunningTopology running = new RunningTopology(cluster(), name, topology, exactlyOnce);
            readyUnless(name + " topology", running::obstacle);
            aliveUnless(name + " topology", running::stalled);
            drains.add(running::drain);
        });
    }

    @Override
    public void relay(String name, Topic from, Relay.Step step) {
        starts.add(() -> {
            watchLag(name, from, false);
            RelayLoop relay = new RelayLoop(
                    cluster(),
                    name,
                    from,
                    traces.map(tracer -> tracer.around(step)).orElse(step),
                    meters());
            readyUnless(name + " stream", relay::obstacle);
            aliveUnless(name + " stream", relay::stalled);
            drains.add(relay::drain);
        });
    }

    @Override
    public void readyUnless(String name, Supplier<Optional<String>> obstacle) {
        host.container.vitals.readiness.put(name, obstacle);
    }

    @Override
    public void announce(Supplier<Map<String, String>> facts) {
        host.presence.announce(facts);
    }

    @Override
    public void closing(AutoCloseable resource) {
        resources.push(resource);
    }

    void start() {
        starts.forEach(Runnable::run);
        if (!operations.isEmpty()) {
            watchLag(JobChannel.group(service), Topic.jobsOf(service), true);
            JobWorker worker = new JobWorker(cluster(), host.presence, service, operations, concurrency);
            JobChannel channel = new JobChannel(host.container.connector, cluster(), service, worker, concurrency);
            aliveUnless(service.id() + " jobs", channel::failure);
            drains.add(worker::drain);
        }
        if (service == Service.SAMPLER) {
            // Scorers may be at zero, or waiting for a GPU, just when their backlog matters most.
            watchLag(Service.SCORER.id(), Topic.DOCUMENTS, false);
        }
        host.presence.offer(service, store());
    }

    /** Starts draining each part on a thread of its own. */
    List<Thread> drain(Duration patience) {
        return drains.stream()
                .map(drain -> Threads.start(service.id() + "-drain", () -> {
                    try {
                        drain.within(patience);
                    } catch (InterruptedException e) {
                        Thread.currentThread().interrupt();
                    }
                }))
                .toList();
    }

    void close() {
        for (AutoCloseable resource : resources) {
            try {
                resource.close();
            } catch (Exception e) {
                LOG.warnf("The %s service did not close cleanly: %s", service.id(), Failure.describe(e));
            }
        }
    }

    private void aliveUnless(String name, Supplier<Optional<String>> stall) {
        host.container.vitals.liveness.put(name, stall);
    }

    private void watchLag(String group, Topic topic, boolean seed) {
        if (!streaming()) {
            return;
        }
        if (seed) {
            Offsets.seed(cluster(), group, topic);
        }
        if (meters().find("assay.lag").tag("group", cluster().group(group)).gauge() != null) {
            return;
        }
        AtomicLong lag = new AtomicLong();
        Gauge.builder("assay.lag", lag::get)
                .tag("group", cluster().group(group))
                .register(meters());
        closing(
                Threads.every(Duration.ofSeconds(5), "lag", () -> lag.set(Offsets.lag(cluster(), group, topic)))
                        ::shutdownNow);
    }

    private Stream<Topic> sources(Topology topology) {
        Set<String> names = topology.describe().subtopologies().stream()
                .flatMap(part -> part.nodes().stream())
                .flatMap(node ->
                        node instanceof TopologyDescription.Source source ? source.topicSet().stream() : Stream.empty())
                .collect(Collectors.toSet());
        return Arrays.stream(Topic.values())
                .filter(topic -> names.contains(cluster().topic(topic)));
    }
}
