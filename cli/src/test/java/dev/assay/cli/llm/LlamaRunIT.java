package dev.assay.cli.llm;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.cli.AssayProcess;
import dev.assay.core.Json;
import dev.assay.methods.criteria.CriteriaSet;
import dev.assay.methods.criteria.Criterion;
import dev.assay.testing.LlamaServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Proves the wire, not the accuracy: the model is far too small to judge. */
@Tag("slow")
class LlamaRunIT {
    private static final String COMMAND = "run --pairs pairs.json --corpus corpus.jsonl --out out --json --count 4"
            + " --base none --knowledge none --criteria-count 1 --rounds 0 --hidden-share 0.8 --reason-chars 0"
            + " --llm-model smollm2 --orders one --llm-concurrency 2 --llm-url ";

    @Test
    void aWholeRunCompletesAgainstARealServer(@TempDir Path folder) throws Exception {
        List<String> things = List.of("Rain", "Bread", "Iron", "Snow", "Salt", "Wood");
        Files.write(
                folder.resolve("pairs.json"),
                Json.bytes(things.stream()
                        .map(thing -> Map.of(
                                "A",
                                thing + " is studied in many schools.",
                                "B",
                                "BUY " + thing + " NOW!!!",
                                "answer",
                                "A"))
                        .toList()));
        Files.write(
                folder.resolve("corpus.jsonl"),
                things.stream()
                        .flatMap(thing ->
                                Stream.of(thing + " has long been of use.", "CHEAP " + thing + " CLICK HERE!!!"))
                        .map(text -> Json.text(Map.of("text", text)))
                        .toList());
        try (LlamaServer server = LlamaServer.start()) {
            JsonNode summary = AssayProcess.run(folder, (Object[]) (COMMAND + server.url()).split(" ", -1))
                    .json();

            CriteriaSet criteria =
                    CriteriaSet.parse(Files.readAllBytes(folder.resolve("out/criteria.json")), "criteria.json");
            assertThat(criteria.criteria())
                    .filteredOn(rated -> rated.criterion() instanceof Criterion.Described)
                    .singleElement()
                    .matches(rated -> rated.evidence().failed() == 0);
            assertThat(summary.path("written").asInt()).isEqualTo(3);
            assertThat(summary.at("/llm/calls").asInt()).isGreaterThan(things.size());
            assertThat(folder.resolve("out/report.html")).content().contains("How the wording changed");
        }
    }
}
