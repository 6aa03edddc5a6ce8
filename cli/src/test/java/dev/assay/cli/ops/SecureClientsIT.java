package dev.assay.cli.ops;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.assay.cli.Main;
import dev.assay.cli.ServiceProcess;
import dev.assay.runtime.Logs;
import dev.assay.testing.Needs;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command and the example clients against a broker that requires TLS and SASL. */
@Tag("slow")
class SecureClientsIT {
    private static Path folder;
    private static SecureBroker broker;
    private static ServiceProcess scorer;

    @BeforeAll
    static void start(@TempDir Path temporary) throws IOException {
        Logs.silence();
        folder = temporary;
        broker = new SecureBroker(folder);
        Map<String, String> environment = environment(broker.javaSettings());
        scorer = new ServiceProcess(folder, environment, "scorer", "--partitions", 2).ready();
        Path model = folder.resolve("model");
        assay(
                        environment,
                        "train",
                        "--base=none",
                        "--pairs=" + Needs.root().resolve("examples/pairs.json"),
                        "--out=" + model)
                .ok();
        assay(environment, "model", "publish", model.toString()).ok();
    }

    @AfterAll
    static void stop() {
        if (scorer != null) {
            scorer.close();
        }
        if (broker != null) {
            broker.close();
        }
    }

    @Test
    void kcatAndPythonGetAnOutcomeForEachLine() throws IOException {
        String row = "{\"id\": \"a\", \"text\": \"Rivers carry silt to the sea.\"}\n";
        Path lines = Files.writeString(folder.resolve("lines"), row + "Plain text is a document too. Ça va?\n");
        ProcessBuilder kcat = Program.of("examples/clients/kcat.sh", broker.bootstrap(), lines);
        kcat.environment().put("PATH", Needs.program("kcat").getParent() + ":" + System.getenv("PATH"));
        kcat.environment()
                .put(
                        "KCAT_CONFIG",
                        Files.write(folder.resolve("kcat.conf"), broker.librdkafkaSettings())
                                .toString());

        List<JsonNode> scored = rows(Program.run(kcat).ok());

        assertThat(scored).allMatch(result -> result.path("reward").isNumber());
        assertThat(scored)
                .extracting(result -> result.path("text").asText())
                .containsExactlyInAnyOrder("Rivers carry silt to the sea.", "Plain text is a document too. Ça va?");

        Files.writeString(lines, row + "{\"title\": \"no text\"}\n");
        List<JsonNode> outcomes = rows(Program.run(
                        Needs.python(),
                        "examples/clients/score_lines.py",
                        broker.bootstrap(),
                        lines,
                        broker.librdkafkaSettings())
                .ok());

        assertThat(outcomes)
                .extracting(outcome -> outcome.path("topic").asText())
                .containsExactly("assay.scored", "assay.rejected");
        assertThat(scored)
                .as("both clients get the same row")
                .contains(outcomes.get(0).path("row"));
    }

    @Test
    void wrongPasswordIsASentenceThatDoesNotRepeatIt() throws IOException {
        Properties settings = broker.javaSettings();
        settings.put("sasl.jaas.config", SecureBroker.login("mistyped"));

        Program.Result result = assay(environment(settings), "status");

        assertThat(result.exit()).isOne();
        assertThat(result.err()).contains("Authentication failed", "SASL").doesNotContain("mistyped", "\tat ");
    }

    @Test
    void malformedLoginIsRefusedWithoutQuotingIt() throws IOException {
        Properties settings = broker.javaSettings();
        settings.put("sasl.jaas.config", SecureBroker.login("first\"second third"));

        Program.Result result = assay(environment(settings), "status");

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains("sasl.jaas.config").doesNotContain("first", "second", "third");
    }

    @Test
    void brokerWithAnUnknownCertificateIsNotTrusted() throws IOException {
        Properties settings = broker.javaSettings();
        settings.put("ssl.truststore.certificates", broker.text("client.crt"));

        Program.Result result = assay(environment(settings), "status");

        assertThat(result.exit()).isOne();
        assertThat(result.err()).contains("TLS").doesNotContain("\tat ");
    }

    private static Map<String, String> environment(Properties settings) throws IOException {
        Path file = Files.createTempFile(folder, "kafka", ".properties");
        try (Writer out = Files.newBufferedWriter(file)) {
            settings.store(out, null);
        }
        return Map.of(
                "ASSAY_BOOTSTRAP", broker.bootstrap(),
                "ASSAY_KAFKA_CONFIG", file.toString(),
                "ASSAY_CACHE", folder.resolve("cache").toString(),
                "ASSAY_STORE", folder.resolve("store").toString());
    }

    private static Program.Result assay(Map<String, String> environment, String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Main.execute(new PrintWriter(out, true), new PrintWriter(err, true), environment, arguments);
        return new Program.Result(exit, out.toString(), err.toString());
    }

    private static List<JsonNode> rows(String lines) throws IOException {
        try (MappingIterator<JsonNode> rows =
                new ObjectMapper().readerFor(JsonNode.class).readValues(lines)) {
            return rows.readAll();
        }
    }
}
