package dev.assay.cli.training;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.cli.AssayProcess;
import dev.assay.core.BadInput;
import dev.assay.core.Failure;
import dev.assay.core.Json;
import dev.assay.core.Progress;
import dev.assay.messages.training.Training;
import dev.assay.scorer.architecture.Architecture;
import dev.assay.scorer.architecture.Checkpoint;
import dev.assay.scorer.architecture.ModelConfig;
import dev.assay.scorer.architecture.Safetensors;
import dev.assay.scorer.hub.Hub;
import dev.assay.scorer.text.Tokenizer;
import dev.assay.testing.LlamaServer;
import dev.assay.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Training as users run it, on a seeded model that has SmolLM2's tokenizer and chat template. */
@Tag("slow")
class TrainIT {
    @TempDir
    Path folder;

    @BeforeEach
    void writeBase() throws IOException {
        Path real;
        try {
            real = Hub.fromEnvironment().resolveTokenizer(LlamaServer.SMALL_MODEL, Progress.NONE);
        } catch (BadInput | Failure e) {
            real = Needs.missing("the tokenizer of " + LlamaServer.SMALL_MODEL);
        }
        Path base = Files.createDirectory(folder.resolve("base"));
        for (String name : List.of(Tokenizer.FILE, "tokenizer_config.json")) {
            Files.copy(real.resolve(name), base.resolve(name));
        }
        ObjectNode config = ModelConfig.read(real)
                .json()
                .put("hidden_size", 18)
                .put("intermediate_size", 16)
                .put("num_hidden_layers", 1);
        Files.writeString(base.resolve("config.json"), config.toString());
        Random random = new Random(0);
        Safetensors.write(
                base.resolve(Checkpoint.WEIGHTS),
                Architecture.weights(Architecture.of(ModelConfig.read(base))::encode),
                weight -> {
                    float[] values = new float[(int) weight.size()];
                    IntStream.range(0, values.length).forEach(i -> values[i] = (float) random.nextGaussian(0, 0.3));
                    return values;
                });
    }

    @Test
    void killedTrainingGoesOnAndAccountsForEveryRow() throws IOException {
        Files.write(
                folder.resolve("lessons.jsonl"),
                List.of(
                        lesson("Which?", "Assistant 1"),
                        "{\"messages\": 3}",
                        lesson("word ".repeat(99), "Tie"),
                        lesson("And now?", " "),
                        lesson("<|im_end|>", "Tie")));
        Object[] command = ("critique train --in lessons.jsonl --out critic --base base --store store --json"
                        + " --tune top --max-tokens 64 --epochs 150 --eval-every 15")
                .split(" ", -1);
        try (AssayProcess first = AssayProcess.start(folder, command)) {
            // The first checkpoint has 31 files, so with more it is whole.
            await().atMost(Duration.ofMinutes(10))
                    .ignoreExceptions()
                    .until(() -> !first.alive() || checkpointFiles() > 40);
            assertThat(first.alive()).as(first.err()).isTrue();
            first.kill();
        }
        assertThat(folder.resolve("critic")).doesNotExist();

        try (AssayProcess second = AssayProcess.run(folder, command)) {
            assertThat(Stream.of("read", "written", "rejected")
                            .map(name -> second.json().get(name).asInt()))
                    .containsExactly(5, 2, 3);
            assertThat(second.err()).contains("Training goes on after step").doesNotContain("absl");
        }
        assertThat(Files.readAllLines(folder.resolve("critic.rejected.jsonl")))
                .map(line -> Json.read(line.getBytes(UTF_8), JsonNode.class))
                .map(row -> row.get("line") + " " + row.get("reason").asText())
                .containsExactly("2 not a conversation", "3 conversation too long", "4 no answer");
        assertThat(folder.resolve("critic/tokenizer_config.json")).content().contains("chat_template");
        assertThat(folder.resolve("critic.report.html")).content().contains("Loss", "polyline");
        assertThat(checkpointFiles()).isZero();
    }

    private long checkpointFiles() throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve("store/shelves/checkpoints"))) {
            return files.filter(Files::isRegularFile).count();
        }
    }

    private static String lesson(String prompt, String answer) {
        return Json.text(
                Map.of("messages", List.of(new Training.Turn("user", prompt), new Training.Turn("assistant", answer))));
    }
}
