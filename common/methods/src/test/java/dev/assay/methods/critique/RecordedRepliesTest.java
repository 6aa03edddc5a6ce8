package dev.assay.methods.critique;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.core.Json;
import dev.assay.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds the readers against the readings of the projects that recorded these replies. */
class RecordedRepliesTest {
    private static List<JsonNode> rows(String name) throws IOException {
        return Files.readAllLines(Needs.data("judge-replies/" + name + ".jsonl")).stream()
                .map(line -> Json.read(line.getBytes(UTF_8), JsonNode.class))
                .toList();
    }

    private static Optional<Double> score(JsonNode row, Scale scale) {
        return ScoreReader.read(row.path("reply").asText(), Shown.UNKNOWN, scale, List.of())
                        instanceof Reading.Read<Marks> read
                ? Optional.of(read.value().overall())
                : Optional.empty();
    }

    private static List<Integer> differing(List<JsonNode> rows, Predicate<JsonNode> agrees) {
        return IntStream.range(0, rows.size())
                .filter(i -> !agrees.test(rows.get(i)))
                .mapToObj(i -> i + 1)
                .toList();
    }

    @Test
    void englishScoresAgree() throws IOException {
        assertThat(differing(
                        rows("pointwise-en"),
                        row -> score(row, Scale.TEN)
                                .equals(Optional.of(row.path("parsed").asDouble()))))
                .isEmpty();
    }

    /** In 171 the source takes the maximum for the score; in 271 the judge gives 6 out of 5. */
    @Test
    void chineseScoresAgree() throws IOException {
        assertThat(differing(
                        rows("pointwise-zh"),
                        row -> score(row, new Scale(0, row.path("max_score").asInt()))
                                .equals(Optional.of(row.path("parsed").path(0).asDouble(Double.NaN)))))
                .containsExactly(171, 271);
    }

    @Test
    void verdictsAgree() throws IOException {
        Map<String, Preference> sides =
                Map.of("model_1", Preference.FIRST, "model_2", Preference.SECOND, "tie", Preference.TIE);
        assertThat(differing(
                        rows("pairwise-en"),
                        row -> VerdictReader.read(row.path("reply").asText(), Shown.UNKNOWN)
                                        instanceof Reading.Read<Preference> read
                                ? (row.path("swapped").asBoolean()
                                                ? read.value().swapped()
                                                : read.value())
                                        == sides.get(row.path("parsed").asText())
                                : row.path("parsed").asText().equals("error")))
                .isEmpty();
    }

    /**
     * The source's readings that are not ours: a lone [5] (51), the prompt's example repeated (66, 103), two different
     * ratings (74, 77), and array[0] in code (98, 135).
     */
    @Test
    void offFormatRepliesGetNoScoreThatTheyDoNotState() throws IOException {
        List<JsonNode> rows = rows("pointwise-off-format");
        assertThat(differing(
                        rows,
                        row -> score(row, Scale.TEN).orElse(-1.0)
                                == row.path("parsed").asDouble()))
                .containsExactly(51, 66, 74, 77, 98, 103, 135);
        assertThat(rows)
                .allSatisfy(row -> score(row, Scale.TEN)
                        .ifPresent(score ->
                                assertThat(row.path("reply").asText()).contains("[[" + Scale.number(score) + "]]")));
    }
}
