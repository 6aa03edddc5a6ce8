import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.cli.broker.EmbeddedBroker;
import dev.assay.core.Folders;
import dev.assay.core.Json;
import dev.assay.core.Settings;
import dev.assay.files.DocumentFields;
import dev.assay.files.Inputs;
import dev.assay.messages.Topic;
import dev.assay.runtime.Cluster;
import dev.assay.runtime.Logs;
import dev.assay.runtime.Offsets;
import dev.assay.runtime.Pause;
import dev.assay.runtime.Topics;
import dev.assay.scorer.engine.Engines;
import dev.assay.scorer.model.FastScorer;
import dev.assay.scorer.model.ModelWriter;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * The stream's rate against a plain transactional copy loop, its memory, and its latency. The broker is in this process
 * and the scorer in its own.
 *
 * <p>Usage: {@code Streaming.java rate CORPUS}, or {@code Streaming.java latency CORPUS MODEL}.
 */
public final class Streaming {
    private static final int BATCH = 30_000;
    private static final int BATCHES = 10;
    private static final int ROUNDS = 3;
    private static final int LATENCY_SECONDS = 60;

    private final Path work = Files.createTempDirectory("assay-streaming");
    private final EmbeddedBroker broker = new EmbeddedBroker(work.resolve("logs"), 0, Map.of());
    private final List<String> texts = new ArrayList<>();
    private final List<Process> children = new ArrayList<>();
    private int published;

    private Streaming(Path corpus) throws IOException {
        try (Inputs inputs = Inputs.of(corpus);
                var documents = inputs.documents(DocumentFields.FOUND)) {
            documents.forEachRemaining(entry -> entry.handle(document -> texts.add(document.text()), rejection -> {}));
        }
        Collections.shuffle(texts, new Random(0));
    }

    public static void main(String[] arguments) throws Exception {
        Logs.install();
        if (arguments[0].equals("copy")) {
            copy(cluster(arguments[1], "copy"));
        }
        Streaming benchmark = new Streaming(Path.of(arguments[1]));
        try {
            if (arguments[0].equals("rate")) {
                benchmark.rate();
            } else {
                benchmark.latency(Path.of(arguments[2]));
            }
        } finally {
            benchmark.children.forEach(Process::destroyForcibly);
            benchmark.broker.close();
            Folders.delete(benchmark.work);
        }
    }

    /** The peer: read, write and commit, with the same clients and nothing between. */
    private static void copy(Cluster cluster) {
        try (var consumer = cluster.consumer(Map.of("group.id", cluster.group("scorer"), "max.poll.records", 2000));
                var producer = cluster.producer(Map.of("transactional.id", "copy", "linger.ms", 20))) {
            producer.initTransactions();
            consumer.subscribe(List.of(cluster.topic(Topic.DOCUMENTS)));
            while (true) {
                var records = consumer.poll(Duration.ofMillis(100));
                if (!records.isEmpty()) {
                    producer.beginTransaction();
                    for (var record : records) {
                        var unused = producer.send(
                                new ProducerRecord<>(cluster.topic(Topic.SCORED), record.key(), record.value()));
                    }
                    producer.sendOffsetsToTransaction(records.nextOffsets(), consumer.groupMetadata());
                    producer.commitTransaction();
                }
            }
        }
    }

    private void rate() throws Exception {
        Path model = work.resolve("model");
        new ModelWriter(new Engines(Settings.of(Map.of()), new SimpleMeterRegistry()))
                .saveFast(model, "none", FastScorer.trivial(), texts.subList(0, 100));
        Cluster ours = cluster(broker.bootstrap(), "assay");
        Cluster peer = cluster(broker.bootstrap(), "copy");
        Topics.prepare(peer, List.of(Topic.DOCUMENTS, Topic.SCORED));
        Process copying = start(
                System.getenv().getOrDefault("ASSAY_JAVA", "benchmarks/run-java"),
                "benchmarks/java/Streaming.java",
                "copy",
                broker.bootstrap());
        Process scorer = serve(model);

        drain(ours, scorer, BATCH);
        memory(scorer, BATCH);
        drain(peer, copying, BATCH);
        double ourSeconds = 0;
        double peerSeconds = 0;
        int documents = (BATCHES - 1) * BATCH;
        // In turns, so that both meet the same state of the machine.
        for (int round = 0; round < ROUNDS; round++) {
            double ourRound = drain(ours, scorer, documents / ROUNDS);
            memory(scorer, BATCH + (round + 1) * documents / ROUNDS);
            double peerRound = drain(peer, copying, documents / ROUNDS);
            System.out.printf("round %d: ratio %.2f%n", round + 1, peerRound / ourRound);
            ourSeconds += ourRound;
            peerSeconds += peerRound;
        }
        System.out.printf(
                "documents to scored: %,.0f a second; plain copy loop: %,.0f; ratio %.2f%n",
                documents / ourSeconds, documents / peerSeconds, peerSeconds / ourSeconds);
    }

    private void latency(Path model) throws Exception {
        Cluster cluster = cluster(broker.bootstrap(), "assay");
        Process scorer = serve(model);
        drain(cluster, scorer, 150);
        double capacity = 300 / drain(cluster, scorer, 300);
        int count = (int) (LATENCY_SECONDS * capacity / 2);
        List<Double> millis = new ArrayList<>();
        try (var consumer = cluster.consumer(Map.of("group.id", "latency"));
                var producer = cluster.producer(Map.of())) {
            consumer.subscribe(List.of(cluster.topic(Topic.SCORED)));
            for (int old = 0; old < published; ) {
                old += consumer.poll(Duration.ofMillis(100)).count();
            }
            CompletableFuture<Void> publishing = CompletableFuture.runAsync(() -> {
                long start = System.nanoTime();
                for (int i = 0; i < count; i++) {
                    LockSupport.parkNanos(start + (long) (i * 2e9 / capacity) - System.nanoTime());
                    publish(cluster, producer);
                }
            });
            while (millis.size() < count) {
                for (var record : consumer.poll(Duration.ofMillis(100))) {
                    long sent = Long.parseLong(
                            new String(record.headers().lastHeader("sent").value(), UTF_8));
                    millis.add((System.nanoTime() - sent) / 1e6);
                }
            }
            publishing.join();
        }
        Collections.sort(millis);
        System.out.printf(
                "capacity %.1f documents a second; at half of it, over %d: p50 %.0f ms, p99 %.0f ms%n",
                capacity, count, millis.get(count / 2), millis.get((int) (0.99 * count)));
    }

    /** Seconds to work off a backlog that was published while the worker was stopped. */
    private double drain(Cluster cluster, Process worker, int documents) throws Exception {
        signal("STOP", worker);
        try (var producer = cluster.producer(Map.of("linger.ms", 50))) {
            for (int i = 0; i < documents; i++) {
                publish(cluster, producer);
            }
        }
        signal("CONT", worker);
        long start = System.nanoTime();
        while (Offsets.lag(cluster, "scorer", Topic.DOCUMENTS) > 0) {
            Pause.of(Duration.ofMillis(100));
        }
        return (System.nanoTime() - start) / 1e9;
    }

    /** Each text is made distinct, so that none is answered from memory. */
    private void publish(Cluster cluster, KafkaProducer<byte[], byte[]> producer) {
        String id = "d" + published;
        byte[] row = Json.bytes(Map.of("id", id, "text", id + " " + texts.get(published++ % texts.size())));
        var record = new ProducerRecord<>(cluster.topic(Topic.DOCUMENTS), id.getBytes(UTF_8), row);
        record.headers().add("sent", Long.toString(System.nanoTime()).getBytes(UTF_8));
        var unused = producer.send(record);
    }

    private Process serve(Path model) throws IOException {
        Process scorer = start(
                System.getenv().getOrDefault("ASSAY", "./assay"),
                "serve",
                "--only",
                "scorer",
                "--bootstrap",
                broker.bootstrap(),
                "--model",
                model.toString(),
                "--store",
                work.resolve("store").toString(),
                "--http-port",
                "0",
                "--log-level",
                "error");
        if (scorer.inputReader(UTF_8).readLine() == null) {
            throw new IOException("The scorer did not start.");
        }
        return scorer;
    }

    private Process start(String... command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        // A worker is stopped while its backlog is published, and must not lose its partitions for that.
        builder.environment().put("KAFKA_SESSION_TIMEOUT_MS", "120000");
        Process child = builder.start();
        children.add(child);
        return child;
    }

    private static Cluster cluster(String bootstrap, String prefix) {
        return Cluster.of(Settings.of(Map.of("bootstrap", bootstrap, "prefix", prefix)));
    }

    private static void signal(String name, Process process) throws Exception {
        new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                .start()
                .waitFor();
    }

    private static void memory(Process process, int documents) throws IOException {
        // The histogram collects the garbage first, and its last line holds the total.
        Process histogram = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/jcmd",
                        Long.toString(process.pid()),
                        "GC.class_histogram")
                .start();
        String total = histogram
                .inputReader(UTF_8)
                .lines()
                .reduce("", (earlier, later) -> later)
                .strip();
        System.out.printf(
                "after %,d documents: peak resident %d MB, live heap %d MB%n",
                documents,
                residentMegabytes(process),
                Long.parseLong(total.substring(total.lastIndexOf(' ') + 1)) >> 20);
    }

    private static long residentMegabytes(Process process) throws IOException {
        return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                .filter(line -> line.startsWith("VmHWM"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
                .sum();
    }
}
