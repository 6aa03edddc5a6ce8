package dev.assay.cli.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.cli.InProcess;
import dev.assay.core.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs commands in the test's own process, and reads what they left. */
final class Commands {
    private Commands() {}

    /** The cache and the store are under {@code folder}, where {@link AssayProcess} has them too. */
    static InProcess run(Path folder, Map<String, String> environment, Object... arguments) {
        Map<String, String> variables = new HashMap<>(environment);
        variables.put("ASSAY_CACHE", folder.resolve(".cache").toString());
        return InProcess.run(variables, arguments);
    }

    static List<JsonNode> rows(Path file) throws IOException {
        return Files.readAllLines(file).stream()
                .map(line -> Json.read(line.getBytes(UTF_8), JsonNode.class))
                .toList();
    }

    static void assertRefused(InProcess command, String... words) {
        assertThat(command.err()).contains(words).doesNotContain("\tat ");
        assertThat(command.exit()).as(command.err()).isEqualTo(2);
    }
}
