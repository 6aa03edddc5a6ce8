package dev.assay.cli.critique;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.cli.AssayProcess;
import dev.assay.core.Json;
import dev.assay.testing.FakeLlm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class CritiqueEnduranceIT {
    private static final int PAIRS = 30;
    private static final int AT_ONCE = 8;

    @TempDir
    Path folder;

    @Test
    void instructSurvivesKillAndPaysAgainOnlyForTheCallsInFlight() throws IOException {
        Files.write(
                folder.resolve("in.jsonl"),
                IntStream.range(0, PAIRS)
                        .mapToObj(i -> Json.text(Map.of("question", "q" + i, "response_1", "a", "response_2", "bb")))
                        .toList());
        int calls = 8 * PAIRS;
        CountDownLatch killed = new CountDownLatch(1);
        try (FakeLlm llm = new FakeLlm(request -> {
            if (request.number() >= calls * 3 / 4) {
                killed.await();
            }
            return LengthJudge.answer(request);
        })) {
            Object[] command = {
                "critique",
                "instruct",
                "--in",
                "in.jsonl",
                "--out",
                "lessons",
                "--json",
                "--llm-url",
                llm.url(),
                "--llm-model",
                "ruler",
                "--llm-concurrency",
                AT_ONCE
            };
            try (AssayProcess first = AssayProcess.start(folder, command)) {
                await().atMost(Duration.ofMinutes(5))
                        .until(() -> !first.alive() || llm.requests().size() == calls * 3 / 4 + AT_ONCE);
                assertThat(first.alive()).as(first.err()).isTrue();
            }
            killed.countDown();
            assertThat(folder.resolve("lessons/train.jsonl")).doesNotExist();

            JsonNode summary = AssayProcess.run(folder, command).json();
            assertThat(summary.path("pairs_kept").asInt()).isEqualTo(PAIRS);
            assertThat(Ran.rows(folder.resolve("lessons/train.jsonl")))
                    .hasSize(10 * PAIRS)
                    .doesNotHaveDuplicates();
            assertThat(llm.requests()).hasSize(calls + AT_ONCE);
        }
    }
}
