package dev.assay.cli.files;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.cli.Main;
import dev.assay.core.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectCommandTest {
    @TempDir
    Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    private int inspect(String name, String content, String... flags) throws IOException {
        Stream<String> start = Stream.of(
                "inspect", Files.writeString(folder.resolve(name), content).toString());
        return Main.execute(
                new PrintWriter(out, true),
                new PrintWriter(err, true),
                Map.of(),
                Stream.concat(start, Stream.of(flags)).toArray(String[]::new));
    }

    @Test
    void showsFormatFieldsLengthsAndProblems() throws IOException {
        int status = inspect("a.jsonl", """
                {"content": "abc", "meta": {"n": 1}}
                {"content": "abcde", "meta": {"n": "x"}}
                {"content": ""}
                """);
        assertThat(status).isZero();
        assertThat(out.toString())
                .contains(
                        "JSONL",
                        "3, of which 2 usable as documents",
                        "3 to 5 characters",
                        "meta.n   number or string, in 2",
                        "row 3: blank text");
    }

    @Test
    void countsTheAnswersOfPairs() throws IOException {
        assertThat(inspect("a.csv", "A;B;answer\nx;y;a\nx;y;A\nx;y;tie\nx;y;?\n", "--json"))
                .isZero();
        JsonNode summary = Json.MAPPER.readTree(out.toString());
        assertThat(summary.at("/inputs/0/labels").toString()).isEqualTo("{\"A\":2,\"tie\":1}");
        assertThat(summary.at("/inputs/0/problems/0/reason").asText()).isEqualTo("unknown answer");
        assertThat(summary.path("rejected").asInt()).isEqualTo(1);
    }

    @Test
    void aCutOffFileExitsWithThree() throws IOException {
        assertThat(inspect("a.jsonl", "{\"text\": \"one\"}\n{\"text\": \"tw")).isEqualTo(3);
        assertThat(err.toString()).contains("a.jsonl, row 2", "cut off");
    }
}
