package dev.assay.cli.ops;

import dev.assay.cli.broker.EmbeddedBroker;
import dev.assay.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** A broker that admits only clients with TLS, a known certificate and a password. */
final class SecureBroker implements AutoCloseable {
    static final String USER = "crawler";
    static final String PASSWORD = "pa$$ (word) $(HOME)";

    private final Path folder;
    private final EmbeddedBroker broker;

    SecureBroker(Path folder) throws IOException {
        this.folder = folder;
        for (String party : List.of("broker", "client")) {
            Program.run(
                            Needs.program("openssl"),
                            List.of("req", "-x509", "-nodes", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"),
                            List.of("-subj", "/CN=" + party, "-addext", "subjectAltName=IP:127.0.0.1"),
                            List.of("-keyout", file(party + ".key"), "-out", file(party + ".crt")))
                    .ok();
        }
        Map<String, String> config = new HashMap<>(identity("broker"));
        config.put("ssl.truststore.certificates", text("broker.crt") + text("client.crt"));
        config.put("listener.security.protocol.map", "CLIENT:SASL_SSL,CONTROLLER:PLAINTEXT");
        config.put("listener.name.client.ssl.client.auth", "required");
        // A busy machine must not fence its only broker.
        config.put("broker.session.timeout.ms", "600000");
        config.put("sasl.enabled.mechanisms", "PLAIN");
        config.put("sasl.mechanism.inter.broker.protocol", "PLAIN");
        config.put(
                "listener.name.client.plain.sasl.jaas.config",
                login(PASSWORD).replace(";", " user_" + USER + "=\"" + PASSWORD + "\";"));
        broker = new EmbeddedBroker(folder.resolve("logs"), 0, config);
    }

    String bootstrap() {
        return broker.bootstrap();
    }

    /** One of broker.crt, client.crt and client.key. */
    Path file(String name) {
        return folder.resolve(name);
    }

    String text(String name) throws IOException {
        return Files.readString(file(name));
    }

    /** The settings with which Kafka's Java client gets in. */
    Properties javaSettings() throws IOException {
        Properties settings = new Properties();
        settings.putAll(identity("client"));
        settings.put("bootstrap.servers", bootstrap());
        settings.put("security.protocol", "SASL_SSL");
        settings.put("ssl.truststore.certificates", text("broker.crt"));
        settings.put("sasl.mechanism", "PLAIN");
        settings.put("sasl.jaas.config", login(PASSWORD));
        return settings;
    }

    /** The same for librdkafka, which kcat and Python use. */
    List<String> librdkafkaSettings() {
        return List.of(
                "security.protocol=SASL_SSL",
                "ssl.ca.location=" + file("broker.crt"),
                "ssl.certificate.location=" + file("client.crt"),
                "ssl.key.location=" + file("client.key"),
                "sasl.mechanism=PLAIN",
                "sasl.username=" + USER,
                "sasl.password=" + PASSWORD);
    }

    static String login(String password) {
        return "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"%s\" password=\"%s\";"
                .formatted(USER, password);
    }

    private Map<String, String> identity(String party) throws IOException {
        return Map.of(
                "ssl.truststore.type",
                "PEM",
                "ssl.keystore.type",
                "PEM",
                "ssl.keystore.key",
                text(party + ".key"),
                "ssl.keystore.certificate.chain",
                text(party + ".crt"));
    }

    @Override
    public void close() {
        broker.close();
    }
}
