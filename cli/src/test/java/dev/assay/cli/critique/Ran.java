package dev.assay.cli.critique;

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
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A command that was run in the test's own process, with {@code --json}. */
record Ran(int exit, String out, String err) {
    static Ran of(Map<String, String> environment, Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] words = Stream.concat(Arrays.stream(arguments), Stream.of("--json"))
                .map(Object::toString)
                .toArray(String[]::new);
        int exit = Main.execute(new PrintWriter(out, true), new PrintWriter(err, true), environment, words);
        return new Ran(exit, out.toString(), err.toString());
    }

    JsonNode summary() {
        assertThat(exit).as(err).isZero();
        return parse(out);
    }

    static JsonNode parse(String json) {
        return Json.read(json.getBytes(UTF_8), JsonNode.class);
    }

    static List<JsonNode> rows(Path file) throws IOException {
        return Files.readAllLines(file).stream().map(Ran::parse).toList();
    }
}
