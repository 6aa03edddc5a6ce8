package dev.assay.cli;

import dev.assay.cli.broker.BrokerFolder;
import dev.assay.cli.broker.EmbeddedBroker;
import dev.assay.core.Settings;
import dev.assay.runtime.Cluster;
import dev.assay.runtime.Logs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.kafka.KafkaContainer;

/** The one broker of a test run: a container where an engine runs, the embedded broker otherwise. */
public final class TestBroker {
    private static String bootstrap;

    private TestBroker() {}

    public static synchronized String bootstrap() {
        if (bootstrap == null) {
            bootstrap = engineRuns() ? container() : embedded();
        }
        return bootstrap;
    }

    /** A prefix that no other test uses. */
    public static String prefix() {
        return "t" + UUID.randomUUID().toString().substring(0, 8);
    }

    public static Cluster cluster(String prefix) {
        return Cluster.of(Settings.of(Map.of("bootstrap", bootstrap(), "prefix", prefix, "partitions", "3")));
    }

    /** The variables with which a command or service joins an installation. */
    public static Map<String, String> environment(String prefix) {
        return Map.of("ASSAY_BOOTSTRAP", bootstrap(), "ASSAY_PREFIX", prefix, "ASSAY_PARTITIONS", "3");
    }

    private static boolean engineRuns() {
        boolean installed = System.getenv("DOCKER_HOST") != null || Files.exists(Path.of("/var/run/docker.sock"));
        return installed && DockerClientFactory.instance().isDockerAvailable();
    }

    /** Testcontainers removes it when the tests end. */
    private static String container() {
        KafkaContainer kafka =
                new KafkaContainer("apache/kafka:4.1.2").withEnv("KAFKA_AUTO_CREATE_TOPICS_ENABLE", "false");
        kafka.start();
        return kafka.getBootstrapServers();
    }

    private static String embedded() {
        Logs.silence();
        BrokerFolder folder = BrokerFolder.temporary(Path.of("target", "brokers"));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            EmbeddedBroker.ignoreFatalErrors();
            folder.discard();
        }));
        return new EmbeddedBroker(folder.logs(), 0, Map.of("broker.session.timeout.ms", "600000")).bootstrap();
    }
}
