package dev.assay.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.runtime.StreamStatus;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LiveTest {
    @ParameterizedTest
    @CsvSource({"20, 0.1, false", "20, -0.9, true", "0.05, -0.9, false"})
    void driftNeedsEnoughDocuments(double rate, double meanZ, boolean drifting, @TempDir Path folder) {
        try (TestConsole console = new TestConsole(folder).start()) {
            console.stream.status =
                    new StreamStatus(Map.of("scorer", 12L), rate, meanZ, "abc", List.of(), Map.of(), List.of());

            JsonNode live = console.get("/api/live").json();

            assertThat(live.get("drifting").asBoolean()).isEqualTo(drifting);
            assertThat(live.get("lag").asInt()).isEqualTo(12);
            assertThat(live.get("charts")).hasSize(2);
        }
    }

    @ParameterizedTest
    @CsvSource({"published, id-in-rows", "earlier,"})
    void theModelHasTheIdOfItsRowsOnceAScorerLoadedIt(String loaded, String id, @TempDir Path folder) {
        StreamStatus.Replica scorer = new StreamStatus.Replica(
                "scorer-0",
                Set.of("scorer"),
                null,
                Map.of(StreamStatus.MODEL, loaded, StreamStatus.MODEL_ID, "id-in-rows"));
        try (TestConsole console = new TestConsole(folder).start()) {
            console.stream.status =
                    new StreamStatus(Map.of(), 0, null, "published", List.of(scorer), Map.of(), List.of());

            assertThat(console.get("/api/live").json().path("model_id").textValue())
                    .isEqualTo(id);
        }
    }
}
