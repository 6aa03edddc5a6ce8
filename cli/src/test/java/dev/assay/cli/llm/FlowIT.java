package dev.assay.cli.llm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.cli.Main;
import dev.assay.cli.ServiceProcess;
import dev.assay.cli.TestBroker;
import dev.assay.core.Json;
import dev.assay.testing.FakeLlm;
import dev.assay.testing.FakeLlm.Response;
import dev.assay.testing.SimulatedJudge;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands against services in another process, and a simulated LLM. */
class FlowIT {
    private static final String CRITERIA = """
            [{"name": "cited", "description": "More sources."}, {"name": "shown", "description": "More samples."},
             {"name": "both", "description": "More sources and samples."}]
            """;

    @TempDir
    static Path shared;

    private static Map<String, String> environment;
    private static ServiceProcess services;

    @TempDir
    Path folder;

    private record Result(int exit, String out, String err) {
        JsonNode json() {
            assertThat(exit).as(err).isZero();
            return Json.read(out.getBytes(UTF_8), JsonNode.class);
        }
    }

    @BeforeAll
    static void startServices() {
        environment = new HashMap<>(TestBroker.environment(TestBroker.prefix()));
        environment.put("ASSAY_STORE", shared.resolve("store").toString());
        environment.put("ASSAY_CACHE", shared.resolve("cache").toString());
        services = new ServiceProcess(shared, environment, "critique,judge,sampler,scorer").ready();
    }

    @AfterAll
    static void stopServices() {
        services.close();
    }

    /** In {@code command}, {@code @name} is a file of the test's folder. */
    private Result assay(FakeLlm llm, String command) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Map<String, String> variables = new HashMap<>(environment);
        variables.putAll(Map.of("ASSAY_LLM_URL", llm.url(), "ASSAY_LLM_MODEL", "simulated"));
        String[] arguments = Arrays.stream((command + " --json").split(" ", -1))
                .map(word ->
                        word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word)
                .toArray(String[]::new);
        int exit = Main.execute(new PrintWriter(out, true), new PrintWriter(err, true), variables, arguments);
        return new Result(exit, out.toString(), err.toString());
    }

    private List<JsonNode> rows(String name) throws IOException {
        return Files.readAllLines(folder.resolve(name)).stream()
                .map(line -> Json.read(line.getBytes(UTF_8), JsonNode.class))
                .toList();
    }

    @BeforeEach
    void writeInputs() throws IOException {
        Files.write(folder.resolve("pairs.json"), Json.bytes(SimulatedJudge.pairs(20, 1)));
        Files.write(folder.resolve("test.json"), Json.bytes(SimulatedJudge.pairs(30, 2)));
        Files.writeString(folder.resolve("given.json"), CRITERIA);
    }

    @Test
    void aManagerMinesCriteriaThatWorkersApply() throws IOException {
        try (FakeLlm worker = new FakeLlm(new SimulatedJudge());
                FakeLlm manager = new FakeLlm(new SimulatedJudge())) {
            String mine =
                    "mine --pairs @pairs.json --out @criteria.json --knowledge none --criteria-count 4 --manager-model strong --manager-url "
                            + manager.url();
            JsonNode mined = assay(worker, mine).json();
            int calls = worker.requests().size() + manager.requests().size();

            assertThat(mined.at("/llm/calls").asInt())
                    .isEqualTo(calls)
                    .isLessThanOrEqualTo(mined.at("/estimate/calls").asInt());
            assertThat(folder.resolve("criteria.json")).content().contains("\"rewritten\"");
            assertThat(manager.requests())
                    .isNotEmpty()
                    .noneMatch(request -> request.text().contains("\"answer\""));
            assertThat(assay(worker, mine).json().at("/llm/calls").asInt()).isZero();
            assertThat(assay(worker, "evaluate --criteria @criteria.json --pairs @test.json")
                            .json()
                            .path("accuracy")
                            .asDouble())
                    .isGreaterThan(0.5);
        }
    }

    @Test
    void theReportNamesTheLlmThatAppliedGivenCriteriaAndItsFailures() throws IOException {
        Files.write(folder.resolve("corpus.jsonl"), SimulatedJudge.corpus(30, 3));
        FakeLlm.Script deafToOne = request -> request.text().contains("More sources and samples.")
                ? FakeLlm.Response.text("Hmm.")
                : new SimulatedJudge().answer(request);
        try (FakeLlm llm = new FakeLlm(deafToOne)) {
            assay(
                            llm,
                            "run --criteria @given.json --corpus @corpus.jsonl --out @out --count 20 --base none"
                                    + " --early-stop false")
                    .json();
        }

        assertThat(folder.resolve("out/report.html"))
                .content()
                .contains("An LLM took part: simulated", "verdict failed in 20 of 20 pairs");
    }

    @Test
    void annotatesPairsAndSingleTextsAndSaysWhatWasCutOrFailed() throws IOException {
        Files.write(
                folder.resolve("rows.jsonl"),
                Stream.of(
                                Map.of("A", "gravel", "B", "sources samples ".repeat(4)),
                                Map.of("text", "sources samples ".repeat(4)),
                                Map.of("A", "sources samples ".repeat(40), "B", "gravel"),
                                Map.of("A", "forbidden", "B", "gravel"))
                        .map(Json::text)
                        .toList());
        try (FakeLlm llm = new FakeLlm(request -> request.text().contains("forbidden")
                ? Response.finished("", "content_filter")
                : new SimulatedJudge().answer(request))) {
            JsonNode summary = assay(
                            llm,
                            "annotate --criteria @given.json --pairs @rows.jsonl --out @out.jsonl --llm-text-chars 200")
                    .json();

            List<JsonNode> rows = rows("out.jsonl");
            assertThat(rows.get(0).path("answer").asText()).isEqualTo("B");
            assertThat(rows.get(0).path("thought"))
                    .as("the third criterion cannot change the label")
                    .hasSize(2);
            assertThat(rows.get(1).path("label").asInt()).isEqualTo(1);
            assertThat(rows)
                    .extracting(row -> row.at("/assay/truncated").asBoolean())
                    .containsExactly(false, false, true);
            assertThat(rows("out.jsonl.rejected.jsonl"))
                    .singleElement()
                    .asString()
                    .contains("refused");
            assertThat(summary.at("/llm/failed_verdicts").asInt()).isEqualTo(3);
        }
    }

    @Test
    void nothingIsSpentBeyondWhatWasAllowed() throws IOException {
        Files.write(folder.resolve("many.json"), Json.bytes(SimulatedJudge.pairs(1700, 3)));
        String annotate = "annotate --criteria @given.json --out @out.jsonl --llm-price 1,2 --pairs ";
        try (FakeLlm llm = new FakeLlm(new SimulatedJudge())) {
            JsonNode dry = assay(llm, annotate + "@many.json --dry-run").json();
            assertThat(dry.at("/estimate/calls").asInt()).isEqualTo(10_200);
            assertThat(dry.at("/estimate/cost").asDouble()).isPositive();
            assertThat(assay(llm, annotate + "@many.json"))
                    .matches(result -> result.exit() == 2 && result.err().contains("--budget"));
            assertThat(llm.requests()).isEmpty();

            Result stopped = assay(llm, annotate + "@test.json --budget 50");
            assertThat(stopped.exit()).isEqualTo(1);
            assertThat(stopped.err()).contains("budget of 50 calls is spent");
            assertThat(llm.requests()).hasSize(50);
            assertThat(folder.resolve("out.jsonl")).doesNotExist();

            assertThat(assay(llm, annotate + "@test.json --budget 1usd")
                            .json()
                            .path("written")
                            .asInt())
                    .isEqualTo(30);
            assertThat(llm.requests()).extracting(FakeLlm.Request::body).doesNotHaveDuplicates();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"mine --pairs @pairs.json --domain web", "annotate --criteria @given.json --pairs @test.json"})
    void aWrongKeyStopsTheJobWithTheServersReason(String command) {
        try (FakeLlm llm =
                new FakeLlm(request -> Response.error(401, "invalid_api_key", "Incorrect API key provided"))) {
            Result result = assay(llm, command + " --out @out.json");

            assertThat(result.exit()).isEqualTo(1);
            assertThat(result.err()).contains("Incorrect API key provided").doesNotContain("Exception");
        }
    }

    @Test
    @Tag("slow")
    void ablationsStandSideBySide() {
        try (FakeLlm llm = new FakeLlm(new SimulatedJudge())) {
            JsonNode rows = assay(
                            llm,
                            "evaluate --ablations @pairs.json --pairs @test.json --criteria-count 4 --knowledge @given.json --llm-price 1,2")
                    .json()
                    .path("ablations");

            assertThat(rows)
                    .extracting(row -> row.path("name").asText())
                    .containsExactly("flow", "no knowledge base", "no evolution", "neither", "no voting", "vanilla");
            assertThat(rows)
                    .allMatch(row -> row.path("cost").asDouble() > 0
                            && row.path("interval").size() == 2);
            assertThat(rows.at("/0/accuracy").asDouble())
                    .isGreaterThan(rows.at("/5/accuracy").asDouble());
            assertThat(rows.at("/5/calls").asInt()).isBetween(30, 60);
        }
    }

    @Test
    void extractsAKnowledgeBaseFromPapers() throws IOException {
        Files.createDirectory(folder.resolve("papers"));
        Files.writeString(folder.resolve("papers/a.md"), "Cite every claim you make");
        Files.writeString(folder.resolve("papers/b.txt"), "Cite every claim you print");
        try (PDDocument pdf = new PDDocument()) {
            pdf.addPage(new PDPage());
            try (PDPageContentStream page = new PDPageContentStream(pdf, pdf.getPage(0))) {
                page.beginText();
                page.setFont(new PDType1Font(Standard14Fonts.FontName.HELVETICA), 12);
                page.showText("Prefer short sentences");
                page.endText();
            }
            pdf.save(folder.resolve("papers/c.pdf").toFile());
        }
        try (FakeLlm llm = new FakeLlm(request -> {
            String passage = request.quoted("passage").orElseThrow();
            return Response.text(
                    Json.text(Map.of("criteria", List.of(Map.of("name", passage, "description", passage + ".")))));
        })) {
            assertThat(assay(llm, "knowledge extract --in @papers --out @k.json")
                            .json()
                            .path("duplicates")
                            .asInt())
                    .isEqualTo(1);

            assertThat(assay(llm, "knowledge list --knowledge @k.json").json().findValuesAsText("name"))
                    .containsExactly("Cite every claim you make", "Prefer short sentences");
        }
    }

    @Test
    void writtenPromptsCanBeEditedAndUsed() throws IOException {
        try (FakeLlm llm = new FakeLlm(new SimulatedJudge())) {
            assay(llm, "knowledge prompts --out @prompts --language zh").json();
            Files.writeString(folder.resolve("prompts/worker.txt"), "House rules.");

            assay(llm, "evaluate --criteria @given.json --pairs @pairs.json --prompts @prompts")
                    .json();

            assertThat(llm.requests())
                    .isNotEmpty()
                    .allMatch(request -> request.text().startsWith("House rules.\n\n文本 A"));
        }
    }
}
