package dev.assay.cli.critique;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.cli.ServiceProcess;
import dev.assay.cli.TestBroker;
import dev.assay.testing.FakeLlm;
import dev.assay.testing.LlamaServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands and the topics against one critique service in a process of its own. */
class CritiqueIT {
    private static final String PREFIX = TestBroker.prefix();
    private static final Map<String, String> ENVIRONMENT = new HashMap<>(TestBroker.environment(PREFIX));

    @TempDir
    static Path home;

    @AutoClose
    private static FakeLlm llm;

    private static ServiceProcess service;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        llm = new FakeLlm(LengthJudge::answer);
        ENVIRONMENT.put("ASSAY_STORE", home.resolve("store").toString());
        service = new ServiceProcess(home, ENVIRONMENT, "critique", "--llm-url", llm.url(), "--llm-model", "ruler")
                .ready();
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    private Ran critique(String command, String rows, Object... flags) throws IOException {
        Path in = Files.writeString(folder.resolve("in.jsonl"), rows);
        return Ran.of(
                ENVIRONMENT,
                Stream.concat(Stream.of("critique", command, "--in", in, "--out", out()), Stream.of(flags))
                        .toArray());
    }

    private Path out() {
        return folder.resolve("out.jsonl");
    }

    @Test
    void everyRowIsGradedOrRejectedInItsPlace() throws IOException {
        JsonNode summary = critique("grade", """
                {"question": "one", "answer": "abc", "big": 12345678901234567890.10}
                {"question": "two"}
                {"question": "three", "answer": "garble"}
                {"question": "four", "answer": "longer than ten"}
                {"messages": [{"role": "user", "content": "五"}, {"role": "assistant", "content": "abcde"}]}
                """, "--response-field", "answer", "--samples", 2)
                .summary();
        assertThat(Files.readAllLines(out()).get(0))
                .startsWith("{\"question\":\"one\",\"answer\":\"abc\",\"big\":12345678901234567890.10,");
        assertThat(Ran.rows(out()))
                .extracting(row -> row.path("scores").toString())
                .containsExactly("[3,3]", "[5,5]");
        assertThat(Ran.rows(out())).allSatisfy(row -> {
            assertThat(row.path("judge").asText()).isEqualTo("ruler");
            assertThat(row.at("/dimensions/Factuality").asInt()).isEqualTo(2);
        });
        assertThat(Ran.rows(Path.of(out() + ".rejected.jsonl")))
                .extracting(row -> row.path("line") + " " + row.path("reason").asText())
                .containsExactly("2 the field 'answer' is missing", "3 unreadable reply", "4 unreadable reply");
        assertThat(summary.at("/replies/unanswered").asInt()).isEqualTo(4);
        assertThat(Path.of(summary.path("report").asText()))
                .content(UTF_8)
                .contains("Worst answers", "unreadable reply");

        Path best = folder.resolve("best.jsonl");
        Ran.of(Map.of(), "select", "--scored", out(), "--documents", 1, "--out", best)
                .summary();
        assertThat(Ran.rows(best)).singleElement().matches(row -> row.has("messages"));
    }

    @Test
    void comparisonsRunInBothOrdersAndRankTheModels() throws IOException {
        JsonNode summary = critique("compare", """
                {"question": "q", "response_1": "a", "response_2": "bbb", "model_1": "x", "model_2": "y", "label": 1}
                {"question": "r", "response_1": "a", "response_2": "b", "model_1": "x", "model_2": "y", "label": 0}
                """).summary();
        assertThat(Ran.rows(out()))
                .extracting(row -> row.path("verdict") + " " + row.path("verdicts"))
                .containsExactly("1 [1,1]", "2 [1,0]");
        assertThat(summary.at("/metrics/agreement").asDouble()).isEqualTo(0.5);
        assertThat(summary.at("/metrics/ranking/0/model").asText()).isEqualTo("y");
    }

    @Test
    void revisionReplacesOnlyAWorseResponse() throws IOException {
        JsonNode summary = critique("revise", """
                {"question": "q", "response": "poor"}
                {"question": "q", "response": "very good"}
                """).summary();
        assertThat(Ran.rows(out()))
                .extracting(row -> row.path("response").asText())
                .containsExactly(LengthJudge.REVISION, "very good");
        assertThat(Ran.rows(out()).get(0).at("/revision/original_response").asText())
                .isEqualTo("poor");
        assertThat(summary.path("revisions")).isEqualTo(Ran.parse("{\"replaced\": 1, \"no_better\": 1}"));
    }

    @Test
    void instructSharesGradingsAndCountsWhatItDrops() throws IOException {
        int before = llm.requests().size();
        JsonNode summary = critique("instruct", """
                {"question": "shared", "response_1": "a", "response_2": "bb"}
                {"question": "shared", "response_1": "ccc", "response_2": "a"}
                {"question": "shared", "response_1": "bb", "response_2": "garble"}
                """).summary();
        int reference = 1;
        int gradings = 3 * 2;
        int comparisons = 2 * 3;
        int attemptsAtGarble = 3;
        assertThat(llm.requests().size() - before).isEqualTo(reference + gradings + comparisons + attemptsAtGarble);
        assertThat(summary.path("tasks")).isEqualTo(Ran.parse("""
                {"grade_referenced": 3, "grade_reference_free": 3, "compare_referenced": 4, "compare_reference_free": 8}"""));
        assertThat(summary.at("/dropped/referenced_grading/unreadable reply").asInt())
                .isEqualTo(1);
        assertThat(Ran.rows(out()))
                .hasSize(18)
                .allSatisfy(row -> assertThat(row.findValuesAsText("role")).containsExactly("user", "assistant"));
    }

    @Test
    @Tag("slow")
    void everyCommandReadsARealServersReplies() throws IOException, InterruptedException {
        try (LlamaServer real = LlamaServer.start()) {
            Object[] flags = {"--llm-url", real.url(), "--llm-model", "smol", "--llm-max-tokens", 120};
            String single = "{\"question\": \"What is 7 times 3?\", \"reference\": \"21\", \"response\": \"24\"}";
            for (String command : List.of("grade", "revise")) {
                critique(command, single, flags).summary();
                assertThat(Ran.rows(out()).get(0).path("score").asInt()).isBetween(1, 10);
            }
            String pair = single.replace("\"response\"", "\"response_1\": \"21\", \"response_2\"");
            // So small a model may repeat itself until it is cut off, which must then be the reason given.
            assertThat(critique("compare", pair, flags))
                    .satisfiesAnyOf(
                            ran -> assertThat(ran.summary().path("written").asInt())
                                    .isOne(),
                            ran -> assertThat(Path.of(out() + ".rejected.jsonl"))
                                    .content(UTF_8)
                                    .contains("reply cut off"));
            assertThat(critique("instruct", single, flags)
                            .summary()
                            .at("/tasks/grade_referenced")
                            .asInt())
                    .isOne();
        }
    }

    @Test
    void fileWithOtherFieldNamesStopsBeforeAnyCall() throws IOException {
        Ran ran = critique("grade", "{\"prompt\": \"q\", \"response\": \"a\"}");
        assertThat(ran.exit()).isEqualTo(2);
        assertThat(ran.err()).contains("row 1", "'question' is missing");
    }

    @Test
    void anyProducerGetsAResultOrARejectionUnderItsKey() throws Exception {
        Map<String, String> requests = Map.of(
                "grade", "{\"question\": \"s\", \"response\": \"abcd\", \"critique_options\": {\"samples\": 2}}",
                "compare", "{\"question\": \"s\", \"response_1\": \"abcd\", \"response_2\": \"a\"}",
                "revise", "{\"question\": \"s\", \"response\": \"a\", \"critique_options\": {\"task\": \"revise\"}}",
                "typo", "{\"question\": \"s\", \"response\": \"a\", \"critique_options\": {\"sampels\": 2}}",
                "garbled", "{\"question\": \"s\", \"response\": \"garble\"}",
                "broken", "{");
        Map<String, Object> client = Map.of(
                "bootstrap.servers",
                TestBroker.bootstrap(),
                "group.id",
                PREFIX,
                "auto.offset.reset",
                "earliest",
                "isolation.level",
                "read_committed");
        Map<String, JsonNode> answers = new HashMap<>();
        try (var producer = new KafkaProducer<>(client, new StringSerializer(), new StringSerializer());
                var consumer = new KafkaConsumer<>(client, new StringDeserializer(), new StringDeserializer())) {
            for (Map.Entry<String, String> request : requests.entrySet()) {
                producer.send(new ProducerRecord<>(PREFIX + ".critique.requests", request.getKey(), request.getValue()))
                        .get();
            }
            consumer.subscribe(List.of(PREFIX + ".critique.results", PREFIX + ".rejected"));
            await().atMost(Duration.ofMinutes(3)).pollInSameThread().until(() -> {
                consumer.poll(Duration.ofMillis(200))
                        .forEach(record -> answers.put(record.key(), Ran.parse(record.value())));
                return answers.size() == requests.size();
            });
        }
        assertThat(answers.get("grade").path("scores")).hasToString("[4,4]");
        assertThat(answers.get("compare").path("verdict")).hasToString("0");
        assertThat(answers.get("revise").path("response").asText()).isEqualTo(LengthJudge.REVISION);
        assertThat(answers.get("typo").path("reason").asText()).contains("sampels");
        assertThat(answers.get("garbled").path("code").asText()).isEqualTo("no_critique");
        assertThat(answers.get("broken").path("code").asText()).isEqualTo("malformed");
    }
}
