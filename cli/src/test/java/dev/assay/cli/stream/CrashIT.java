package dev.assay.cli.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.cli.InProcess;
import dev.assay.cli.ServiceProcess;
import dev.assay.cli.broker.EmbeddedBroker;
import dev.assay.core.Json;
import dev.assay.runtime.Ports;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills two scorers, the sampler and the broker with kill -9 while documents flow. The long form is {@code
 * -Dcrash.documents=20000 -Dcrash.kills=20}, which kills the other two services as well; {@code -Dcrash.seed} varies it.
 */
@Tag("slow")
class CrashIT {
    private static final int DOCUMENTS = Integer.getInteger("crash.documents", 4000);
    private static final int KILLS = Integer.getInteger("crash.kills", 4);
    private static final long SEED = Long.getLong("crash.seed", 1);
    private static final int BURST_MILLIS = 1500;
    private static final int BAD_EVERY = 50;

    @TempDir
    Path folder;

    private final int port = Ports.claim("127.0.0.1", 0, EmbeddedBroker.PORT);
    private final PlainClient client = new PlainClient("127.0.0.1:" + port, "assay");
    private final Map<String, ServiceProcess> running = new HashMap<>();

    @AfterEach
    void stop() {
        running.values().forEach(ServiceProcess::close);
    }

    @Test
    void everyDocumentHasExactlyOneOutcome() throws Exception {
        Random random = new Random(SEED);
        List<String> members = new ArrayList<>(List.of("broker", "scorer-a", "scorer-b", "sampler"));
        if (KILLS > members.size()) {
            members.add("critique");
        }
        start("broker").ready();
        members.stream().skip(1).map(this::start).toList().forEach(ServiceProcess::ready);
        InProcess.run(
                        Map.of("ASSAY_BOOTSTRAP", client.bootstrap()),
                        "model",
                        "publish",
                        LengthModel.save(folder.resolve("model"), 40),
                        "--json")
                .json();

        List<Future<?>> sent = new CopyOnWriteArrayList<>();
        try (var producer = client.producer(Map.of("delivery.timeout.ms", 600_000, "max.block.ms", 600_000))) {
            for (int kill = 0; kill < KILLS; kill++) {
                if (kill % members.size() == 0) {
                    Collections.shuffle(members, random);
                }
                int from = DOCUMENTS * kill / KILLS;
                int to = DOCUMENTS * (kill + 1) / KILLS;
                CompletableFuture<Void> burst = CompletableFuture.runAsync(() -> {
                    for (int i = from; i < to; i++) {
                        sent.add(producer.send(client.document("d" + i, document(i))));
                        LockSupport.parkNanos(BURST_MILLIS * 1_000_000L / (to - from));
                    }
                });
                Thread.sleep(200 + random.nextInt(BURST_MILLIS - 200));
                String victim = members.get(kill % members.size());
                running.get(victim).process().kill();
                start(victim).ready();
                burst.join();
            }
        }
        for (Future<?> confirmation : sent) {
            confirmation.get();
        }
        client.awaitIdle();

        List<String> scored = ids("scored", "/assay/id");
        List<String> rejected = ids("rejected", "/id");
        List<String> selected = ids("selected", "/assay/id");
        assertThat(Stream.concat(scored.stream(), rejected.stream()).sorted())
                .as("seed %d", SEED)
                .isEqualTo(IntStream.range(0, DOCUMENTS)
                        .mapToObj(i -> "d" + i)
                        .sorted()
                        .toList());
        assertThat(rejected).hasSize(DOCUMENTS / BAD_EVERY);
        assertThat(selected).doesNotHaveDuplicates().allMatch(new HashSet<>(scored)::contains);
        assertThat((double) selected.size() / scored.size()).isCloseTo(0.2, within(0.02));
    }

    /** Quality drifts upwards, since the model likes long texts. */
    private static byte[] document(int i) {
        String text = i % BAD_EVERY == 0 ? " " : "word ".repeat(1 + i * 31 % 97 + 300 * i / DOCUMENTS);
        return Json.bytes(Map.of("id", "d" + i, "text", text));
    }

    private ServiceProcess start(String member) {
        // The judge takes no part in the stream, so the process that holds it stands for the broker.
        ServiceProcess process = member.equals("broker")
                ? new ServiceProcess(
                        folder, Map.of(), "judge", "--kafka-port", port, "--partitions", 4, "--store", "store")
                : new ServiceProcess(
                        folder,
                        Map.of("ASSAY_BOOTSTRAP", client.bootstrap()),
                        member.replaceFirst("-.*", ""),
                        "--instance",
                        member,
                        "--state",
                        member,
                        "--store",
                        "store");
        running.put(member, process);
        return process;
    }

    private List<String> ids(String topic, String pointer) {
        return client.read(topic).stream()
                .map(record -> PlainClient.json(record).at(pointer).asText())
                .toList();
    }
}
