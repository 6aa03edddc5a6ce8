package dev.assay.cli.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.cli.Main;
import dev.assay.core.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A command run in the test's own process, and what it said. */
record Ran(int exit, String out, String err) {
    static Ran run(Path folder, Map<String, String> environment, Object... arguments) {
        Map<String, String> variables = new HashMap<>(environment);
        variables.put("ASSAY_CACHE", folder.resolve(".cache").toString());
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Main.execute(
                new PrintWriter(out, true),
                new PrintWriter(err, true),
                variables,
                Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
        return new Ran(exit, out.toString(), err.toString());
    }

    static List<JsonNode> rows(Path file) throws IOException {
        return Files.readAllLines(file).stream()
                .map(line -> Json.read(line.getBytes(UTF_8), JsonNode.class))
                .toList();
    }

    JsonNode json() {
        assertThat(exit).as(err).isZero();
        return Json.read(out.getBytes(UTF_8), JsonNode.class);
    }

    void refused(String... words) {
        assertThat(err).contains(words).doesNotContain("\tat ");
        assertThat(exit).as(err).isEqualTo(2);
    }
}
