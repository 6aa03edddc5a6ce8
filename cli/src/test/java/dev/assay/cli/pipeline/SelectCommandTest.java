package dev.assay.cli.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.cli.InProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectCommandTest {
    @TempDir
    private Path folder;

    private InProcess select(String flags) throws IOException {
        Path scored = folder.resolve("scored.jsonl");
        if (!Files.exists(scored)) {
            Files.write(
                    scored,
                    IntStream.range(0, 30)
                            .mapToObj(row -> "{\"id\": " + row + ", \"reward\": " + row + ", \"total_tokens\": 100}")
                            .toList());
        }
        Stream<Object> fixed = Stream.of("select", "--json", "--scored", scored, "--out", folder.resolve("out.jsonl"));
        return Commands.run(
                folder,
                Map.of(),
                Stream.concat(fixed, Stream.of(flags.split(" "))).toArray());
    }

    @ParameterizedTest
    @CsvSource({
        "--keep 0.1, 3",
        "--keep 11%, 4",
        "--keep 1, 30",
        "--keep 1e-3, 1",
        "--documents 7, 7",
        "--documents 1M, 30",
        "--tokens 1.05k, 11",
        "--tokens 1_000 --temperature 2, 10",
        "--keep .5 --uniform, 15"
    })
    void aBudgetIsReadAsPeopleWriteIt(String flags, int written) throws IOException {
        assertThat(select(flags).json().path("written").asInt()).isEqualTo(written);
        assertThat(Commands.rows(folder.resolve("out.jsonl"))).hasSize(written);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--keep 20 | 0.2 or 20%",
                "--keep 0 | above 0",
                "--keep NaN | --keep",
                "--documents 1.5 | whole number",
                "--tokens=-5 | --tokens",
                "--keep 0.2 --documents 5 | only one of",
                "--bottom | how much",
                "--keep 0.2 --temperature NaN | --temperature",
                "--keep 0.2 --uniform --bottom | ignores the scores",
                "--keep 0.2 --score-field quality | is missing or not a finite number"
            })
    void anUnusableFlagIsRefusedAndNothingIsWritten(String flags, String words) throws IOException {
        Commands.assertRefused(select(flags), words);
        assertThat(folder.resolve("out.jsonl")).doesNotExist();
    }

    @Test
    void gradedAnswersAreSelectedByTheirScore() throws IOException {
        Files.writeString(folder.resolve("scored.jsonl"), """
                {"id": "poor", "critique": "Wrong.", "score": 2}
                {"id": "good", "critique": "Right.", "score": 9}
                """);

        select("--documents 1").json();

        assertThat(Commands.rows(folder.resolve("out.jsonl")).get(0).path("id").asText())
                .isEqualTo("good");
    }
}
