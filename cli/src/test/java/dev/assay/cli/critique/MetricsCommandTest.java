package dev.assay.cli.critique;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.core.Progress;
import dev.assay.core.Settings;
import dev.assay.files.Labels;
import dev.assay.methods.pairs.Pair;
import dev.assay.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetricsCommandTest {
    @TempDir
    Path folder;

    private Ran metrics(Path in, String flags) {
        Stream<Object> fixed = Stream.of("critique", "metrics", "--in", in, "--out", folder.resolve("page.html"));
        return Ran.of(
                Map.of(),
                Stream.concat(fixed, Stream.of(flags.split(" ", -1)).filter(flag -> !flag.isEmpty()))
                        .toArray());
    }

    private Path file(String rows) throws IOException {
        return Files.writeString(folder.resolve("rows.jsonl"), rows);
    }

    @Test
    void reproducesTopicalChatToSixPlaces() {
        JsonNode overall = metrics(
                        Needs.data("topical-chat/items.jsonl"),
                        "--score-field unieval.overall --human-score-field human.overall --question-field dialogue")
                .summary()
                .path("overall");
        assertThat(Stream.of("pearson", "spearman", "kendall")
                        .mapToDouble(name -> overall.path(name).asDouble())
                        .toArray())
                .containsExactly(new double[] {0.632796, 0.662583, 0.487272}, within(5e-7));
    }

    @Test
    void reproducesLlmBarFromItsRecordedVerdicts() throws IOException {
        assertThat(differingFromLlmBar("--verdict-field winner --verdicts-from-1"))
                .isEmpty();
    }

    /** LLMBar takes a line that starts with "Output (a)" for the verdict, even below "Output (b) is better". */
    @Test
    void reproducesLlmBarFromRawRepliesExceptWhereItMisreadThem() throws IOException {
        assertThat(differingFromLlmBar("--reply-field reply")).containsExactlyInAnyOrder("PaLM2/CoT", "Falcon/CoT");
    }

    private List<String> differingFromLlmBar(String source) throws IOException {
        JsonNode published = Ran.parse(Files.readString(Needs.data("llmbar/statistics.json")));
        JsonNode judges = metrics(
                        Needs.data("llmbar/judge-replies.jsonl"),
                        source + " --label-field human --labels-from-1 --category-field judge,prompt")
                .summary()
                .path("categories");
        assertThat(judges).hasSize(9);
        List<String> differing = new ArrayList<>();
        for (Map.Entry<String, JsonNode> judge : judges.properties()) {
            JsonNode theirs =
                    published.path((judge.getKey().endsWith("NoRules") ? "MT-Bench/" : "Natural/") + judge.getKey());
            JsonNode ours = judge.getValue().path("counts");
            List<Integer> expected = Stream.of("correct_False", "correct_True", "correct_both", "equal")
                    .map(name -> Integer.parseInt(theirs.path(name).asText().replaceFirst("\\D.*", "")))
                    .toList();
            // LLMBar counts two unreadable replies as equal; Assay counts them against consistency.
            int equal = ours.path("consistent").asInt()
                    + ours.path("unreadable_in_both_orders").asInt();
            if (!expected.equals(List.of(
                    ours.path("correct_forward").asInt(),
                    ours.path("correct_backward").asInt(),
                    ours.path("agreed").asInt(),
                    equal))) {
                differing.add(judge.getKey());
            }
        }
        return differing;
    }

    @Test
    void badScoresAreCountedAndLeftOutAndTextsStayText() throws IOException {
        JsonNode summary = metrics(file("""
                {"question": "q", "response": "<script>alert(1)</script>", "model": "<b>a", "score": 2, "human_score": 1}
                {"question": "q", "response": "b", "model": "b", "score": "8", "human_score": 5}
                {"question": "q", "response": "c", "model": "c", "score": null, "human_score": 5}
                {"question": "q", "response": "d", "model": "d", "score": 80, "human_score": 1}
                {"question": "q", "response": "e", "model": "e", "score": "NaN", "human_score": 1}
                not JSON
                """), "--scale 1-10").summary();
        assertThat(summary.path("rejected").asInt()).isEqualTo(4);
        assertThat(summary.at("/text_level/kendall").asDouble()).isEqualTo(1);
        assertThat(summary.path("ranking").findValuesAsText("model")).containsExactly("b", "<b>a");
        assertThat(folder.resolve("page.html"))
                .content(UTF_8)
                .contains("&lt;script&gt;", "outside the scale")
                .doesNotContain("<script", "<b>a");
    }

    @Test
    void pairsThatTheJudgeLostStillCountAgainstIt() throws IOException {
        Files.writeString(folder.resolve("rows.jsonl.rejected.jsonl"), """
                {"line": 2, "reason": "unreadable reply"}
                {"line": 3, "reason": "the field 'question' is missing"}
                """);
        JsonNode summary = metrics(file("{\"verdict\": 0, \"verdicts\": [0, 0], \"label\": \"A\"}"), "")
                .summary();
        assertThat(summary.path("agreement").asDouble()).isEqualTo(0.5);
    }

    @Test
    void fileWithoutScoresIsRefusedByTheFieldsName() throws IOException {
        Ran ran = metrics(file("{\"rating\": 3}"), "");
        assertThat(ran.exit()).isEqualTo(2);
        assertThat(ran.err()).contains("row 1", "'score' is missing");
    }

    @Test
    void comparisonsAndGradingsBecomePairsThatMineAndTrainRead() throws IOException {
        Path out = folder.resolve("pairs.jsonl");
        JsonNode summary = Ran.of(Map.of(), "critique", "pairs", "--out", out, "--in", file("""
                {"question": "q", "response_1": "bad", "response_2": "good", "verdict": 1, "critique": "why"}
                {"question": "q", "response_1": "a", "response_2": "b", "verdict": 2}
                {"question": "r", "response": "fine", "score": 9}
                {"question": "s", "response": "other", "score": 1}
                {"question": "r", "response": "poor", "score": 3}
                {"question": "r", "response": "as poor", "score": 3.5}
                """))
                .summary();
        assertThat(summary.path("rejected").asInt()).isEqualTo(4);
        assertThat(Labels.read(out.toString(), Settings.of(Map.of()), Progress.NONE)
                        .pairs())
                .extracting(Pair::better)
                .containsExactly("good", "fine");
    }
}
