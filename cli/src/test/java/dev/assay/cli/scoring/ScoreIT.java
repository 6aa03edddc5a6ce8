package dev.assay.cli.scoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.cli.Main;
import dev.assay.cli.ServiceProcess;
import dev.assay.cli.TestBroker;
import dev.assay.core.Json;
import dev.assay.core.Settings;
import dev.assay.files.Limits;
import dev.assay.scorer.engine.Engines;
import dev.assay.scorer.model.FastScorer;
import dev.assay.scorer.model.ModelWriter;
import dev.assay.testing.Needs;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The scoring commands against a scorer in another process. */
@Tag("slow")
class ScoreIT {
    private static final String CLASSIFIER = "cross-encoder/ms-marco-MiniLM-L6-v2";

    @TempDir
    static Path folder;

    private static Map<String, String> environment;
    private static ServiceProcess scorer;
    private static Path corpus;
    private static Path lengthModel;

    @BeforeAll
    static void start() throws IOException {
        environment = new HashMap<>(TestBroker.environment(TestBroker.prefix()));
        environment.put("ASSAY_CACHE", folder.resolve(".cache").toString());
        scorer = new ServiceProcess(folder, environment, "scorer");
        List<String> texts = MadeUpPages.of(300, 1);
        corpus = Files.createDirectory(folder.resolve("crawl"));
        for (int file = 0; file < 3; file++) {
            Stream<String> rows =
                    texts.subList(100 * file, 100 * file + 100).stream().map(text -> Json.text(Map.of("text", text)));
            Files.write(
                    corpus.resolve(file + ".jsonl"),
                    Stream.concat(rows, Stream.of("{\"text\": \"\"}")).toList());
        }
        lengthModel = folder.resolve("length");
        new ModelWriter(new Engines(Settings.of(Map.of()), new SimpleMeterRegistry()))
                .saveFast(lengthModel, "none", FastScorer.length(), texts);
        scorer.ready();
    }

    @AfterAll
    static void stop() {
        scorer.close();
    }

    @Test
    void sharesOfACrawlAreScoredFileByFileAndCutOnce() throws Exception {
        String out = folder.resolve("scored") + "/";
        JsonNode first = assay(
                "score", "--model", lengthModel, "--corpus", corpus, "--out", out, "--share", "1/2", "--scores-only");
        JsonNode all = assay("score", "--model", lengthModel, "--corpus", corpus, "--out", out, "--scores-only");
        assay("select", "--scored", out, "--keep", "0.1", "--out", folder.resolve("best.jsonl"));

        assertThat(first.get("read").asInt()).isEqualTo(202);
        assertThat(Stream.of("read", "written", "rejected", "resumed")
                        .map(name -> all.get(name).asInt()))
                .containsExactly(303, 300, 3, 202);
        assertThat(rows("best.jsonl"))
                .hasSize(30)
                .allMatch(row -> row.at("/assay/percentile").asDouble() > 89);
        assertThat(scorer.get("/q/metrics").body())
                .contains(
                        "assay_documents_total{",
                        "assay_tokens_total{",
                        "assay_score_percentile_bucket{",
                        "assay_queue_time_seconds_bucket{",
                        "assay_batch_fill");
    }

    @Test
    void everyPublicFormatIsScoredAndItsParquetOutputScoresTheSame() throws IOException {
        Path parquet = folder.resolve("formats.parquet");
        JsonNode summary = assay("score", "--model", lengthModel, "--corpus", Needs.data("formats"), "--out", parquet);
        assay(
                "score",
                "--model",
                lengthModel,
                "--corpus",
                parquet,
                "--out",
                folder.resolve("again.jsonl"),
                "--reward-field",
                "again");

        assertThat(summary.get("rejected").asInt()).isZero();
        assertThat(rows("again.jsonl"))
                .hasSize(259)
                .allMatch(
                        row -> row.get("again").asDouble() == row.get("reward").asDouble());
    }

    @Test
    void largestTextIsScoredBesideSmallOnes() throws IOException {
        Path large = Files.write(
                folder.resolve("large.jsonl"),
                Stream.of("small", "a \"b\"\n".repeat(Limits.TEXT_BYTES / 6), "small")
                        .map(text -> Json.text(Map.of("text", text)))
                        .toList());

        JsonNode summary =
                assay("score", "--model", lengthModel, "--corpus", large, "--out", folder.resolve("large-out.jsonl"));

        assertThat(summary.get("written").asInt()).isEqualTo(3);
        assertThat(summary.get("truncated").asInt()).isEqualTo(1);
    }

    @Test
    void hubClassifierIsCalibratedAndTeachesACascade() throws IOException {
        Path model = folder.resolve("classifier");
        Path cascade = folder.resolve("cascade");
        assay(
                "calibrate",
                "--model",
                CLASSIFIER,
                "--max-tokens",
                16,
                "--sample",
                40,
                "--corpus",
                corpus,
                "--out",
                model);
        JsonNode made = assay(
                "distil",
                "--model",
                model,
                "--corpus",
                corpus,
                "--sample",
                100,
                "--keep",
                0.2,
                "--overlap",
                0.5,
                "--out",
                cascade);

        JsonNode summary =
                assay("score", "--model", cascade, "--corpus", corpus, "--out", folder.resolve("cascade.jsonl"));

        assertThat(summary.get("model")).isEqualTo(made.get("model"));
        Map<String, List<JsonNode>> tiers = rows("cascade.jsonl").stream()
                .collect(Collectors.groupingBy(row -> row.at("/assay/tier").asText()));
        assertThat(tiers).containsOnlyKeys("fast", "encoder");
        assertThat(tiers.get("fast")).hasSize(summary.get("set_aside").asInt());
        assertThat(tiers.get("encoder")).allMatch(row -> row.at("/assay/tokens").asInt() <= 16);
    }

    @Test
    void benchNamesTheFastestOfItsTrials() {
        JsonNode summary = assay("bench", "--model", lengthModel, "--corpus", corpus, "--seconds", 0.1, "--threads", 2);

        assertThat(summary.get("trials").findValuesAsText("settings")).containsExactly("--threads 2", "--threads 1");
        assertThat(summary.get("trials").findValues("tokens_per_second"))
                .allMatch(rate ->
                        rate.asDouble() <= summary.get("tokens_per_second").asDouble());
        assertThat(summary.get("hours_per_billion").asDouble()
                        * 3600
                        * summary.get("documents_per_second").asDouble())
                .isCloseTo(1e9, withinPercentage(1));
    }

    @Test
    void folderThatIsNoModelIsWrongUsage() {
        StringWriter err = new StringWriter();

        assertThat(execute(
                        new StringWriter(),
                        err,
                        "score",
                        "--model",
                        corpus,
                        "--corpus",
                        corpus,
                        "--out",
                        folder.resolve("no.jsonl")))
                .isEqualTo(2);
        assertThat(err.toString()).contains("is no model");
    }

    private static JsonNode assay(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = execute(out, err, arguments);
        assertThat(exit).as(err.toString()).isZero();
        return Json.read(out.toString().getBytes(UTF_8), JsonNode.class);
    }

    private static int execute(StringWriter out, StringWriter err, Object... arguments) {
        String[] words = Stream.concat(Arrays.stream(arguments).map(Object::toString), Stream.of("--json"))
                .toArray(String[]::new);
        return Main.execute(new PrintWriter(out, true), new PrintWriter(err, true), environment, words);
    }

    private static List<JsonNode> rows(String file) throws IOException {
        return Files.readAllLines(folder.resolve(file)).stream()
                .map(line -> Json.read(line.getBytes(UTF_8), JsonNode.class))
                .toList();
    }
}
