package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.core.Json;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.Map;

/** A command that ran in the test's own process, which it can when it starts no services. */
public record InProcess(int exit, String out, String err) {
    public static InProcess run(Map<String, String> environment, Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Main.execute(
                new PrintWriter(out, true),
                new PrintWriter(err, true),
                environment,
                Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
        return new InProcess(exit, out.toString(), err.toString());
    }

    /** The summary of a successful run with {@code --json}. */
    public JsonNode json() {
        assertThat(exit).as("exit status, after: %s", err).isZero();
        return Json.read(out.getBytes(UTF_8), JsonNode.class);
    }
}
