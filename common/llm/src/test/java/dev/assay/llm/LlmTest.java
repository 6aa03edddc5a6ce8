package dev.assay.llm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.core.BadInput;
import dev.assay.core.Failure;
import dev.assay.core.FolderStore;
import dev.assay.core.Json;
import dev.assay.core.Settings;
import dev.assay.testing.FakeLlm;
import dev.assay.testing.FakeLlm.Response;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LlmTest {
    private static final Prompt QUESTION = Prompt.of("Be exact.", "What is 2 + 2?");
    private static final Prompt STRUCTURED =
            QUESTION.withSchema(JsonReply.object(Json.object().set("sum", JsonReply.string())));
    private static final String KEY = "sk-first-0123456789";

    @TempDir
    Path folder;

    private final SimpleMeterRegistry meters = new SimpleMeterRegistry();
    private final List<FakeLlm> servers = new ArrayList<>();

    @AfterEach
    void stopServers() {
        servers.forEach(FakeLlm::close);
    }

    private FakeLlm serve(FakeLlm.Script script) {
        servers.add(new FakeLlm(script));
        return servers.get(servers.size() - 1);
    }

    private static Settings settings(FakeLlm server, String... more) {
        Map<String, String> values = new HashMap<>(Map.of("llm-url", server.url(), "llm-model", "m"));
        for (int i = 0; i < more.length; i += 2) {
            values.put(more[i], more[i + 1]);
        }
        return Settings.of(values);
    }

    private LlmClients clients(Settings settings) {
        return new LlmClients(settings, new FolderStore(folder), meters);
    }

    private Llm open(FakeLlm server, String... more) {
        Settings settings = settings(server, more);
        return clients(settings).open(LlmChoice.worker(settings));
    }

    private static String text(Answer<String> answer) {
        assertThat(answer).isInstanceOf(Answer.Read.class);
        return ((Answer.Read<String>) answer).value();
    }

    private static Answer.Fault fault(Answer<?> answer) {
        assertThat(answer).isInstanceOf(Answer.Failed.class);
        return ((Answer.Failed<?>) answer).fault();
    }

    private static List<Future<Answer<String>>> askAtOnce(Llm llm, int count, IntFunction<Prompt> prompt)
            throws InterruptedException {
        ExecutorService threads = Executors.newFixedThreadPool(24);
        try {
            return threads.invokeAll(IntStream.range(0, count)
                    .<Callable<Answer<String>>>mapToObj(i -> () -> llm.ask(prompt.apply(i)))
                    .toList());
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void aReplyIsPaidForOnceAcrossRestartsAndTwins() throws Exception {
        FakeLlm server = serve(request -> Response.text("4"));
        askAtOnce(open(server, "llm-price", "1,2"), 8, i -> QUESTION);

        Answer<String> again = open(server, "llm-price", "1,2").ask(QUESTION);

        assertThat(server.requests()).hasSize(1);
        assertThat(text(again)).isEqualTo("4");
        assertThat(again.usage().stored()).isEqualTo(1);
        assertThat(again.usage().paid()).isZero();
        assertThat(again.usage().cost()).isPositive();
        assertThat(meters.get("assay.llm.calls")
                        .tag("outcome", "stored")
                        .counter()
                        .count())
                .isEqualTo(8);
    }

    @ParameterizedTest
    @CsvSource({
        "401,invalid_api_key,Incorrect API key provided",
        "404,model_not_found,The model m does not exist",
        "429,insufficient_quota,You exceeded your current quota"
    })
    void whatWaitingCannotMendStopsAtOnceWithTheServersReason(int status, String code, String message) {
        FakeLlm server = serve(request -> Response.error(status, code, message + " " + request.key()));

        assertThatThrownBy(() -> open(server, "llm-api-key", KEY).ask(QUESTION))
                .isInstanceOf(Failure.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining(KEY);
        assertThat(server.requests()).hasSize(1);
    }

    @Test
    void aServerThatIsGoneStopsTheJob() {
        FakeLlm server = serve(request -> Response.text("4"));
        Llm llm = open(server);
        server.close();

        assertThatThrownBy(() -> llm.ask(QUESTION)).isInstanceOf(Failure.class).hasMessageContaining("no connection");
    }

    @Test
    void learnsWhatAReasoningModelRefuses() throws Exception {
        FakeLlm server = serve(request -> {
            if (request.body().has("max_tokens")) {
                return Response.error(
                        400, "unsupported_parameter", "'max_tokens' is not supported. Use 'max_completion_tokens'.");
            }
            return request.body().has("temperature")
                    ? Response.error(400, "unsupported_value", "'temperature' does not support 0 with this model.")
                    : Response.text("4");
        });
        Llm llm = open(server);

        assertThat(text(llm.ask(STRUCTURED))).isEqualTo("4");
        llm.ask(STRUCTURED.withSample(1));

        assertThat(server.requests()).hasSize(4);
        assertThat(server.requests().get(3).body().has("response_format")).isTrue();
    }

    @Test
    void fallsBackToPlainTextWhereSchemasAreRefused() throws Exception {
        FakeLlm server = serve(request -> request.body().has("response_format")
                ? Response.error(400, "bad", "unknown field")
                : Response.text("4"));

        assertThat(text(open(server).ask(STRUCTURED))).isEqualTo("4");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<think>It may be 5.</think>\n4", "It may be 5.</think>4"})
    void thinkingIsNotTheReply(String content) throws Exception {
        assertThat(text(open(serve(request -> Response.text(content))).ask(QUESTION)))
                .isEqualTo("4");
    }

    @ParameterizedTest
    @CsvSource({"stop,UNREADABLE", "length,CUT_OFF", "content_filter,REFUSED"})
    void aBadReplyIsAskedForInOtherWaysAndThenFails(String finish, Answer.Fault expected) throws Exception {
        FakeLlm server = serve(request -> Response.finished(finish.equals("stop") ? "hmm" : "4", finish));

        Answer<String> answer =
                open(server).ask(STRUCTURED, reply -> Optional.of(reply).filter("4"::equals));

        assertThat(fault(answer)).isEqualTo(expected);
        assertThat(server.requests())
                .extracting(request -> request.body().path("temperature"))
                .hasSize(3)
                .doesNotHaveDuplicates();
        assertThat(answer.usage().calls()).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({
        "context_length_exceeded,too many",
        "400,The model's maximum context length is 4096",
        "exceed_context_size_error,no room"
    })
    void everyServersWayToSayTooLongIsKnown(String code, String message) throws Exception {
        Answer<String> answer =
                open(serve(request -> Response.error(400, code, message))).ask(QUESTION);

        assertThat(fault(answer)).isEqualTo(Answer.Fault.TOO_LONG);
        assertThat(answer.usage().calls()).isZero();
    }

    @Test
    void aPromptThatWasSilentlyCutIsTooLong() throws Exception {
        String body = "{\"choices\":[{\"message\":{\"content\":\"4\"}}],\"usage\":{\"prompt_tokens\":4096}}";
        Llm llm = open(serve(request -> new Response(200, body, Map.of())));

        assertThat(fault(llm.ask(Prompt.of("", "many words ".repeat(5000))))).isEqualTo(Answer.Fault.TOO_LONG);
    }

    @Test
    void outlastsPassingFaults() throws Exception {
        List<Response> course = List.of(
                Response.text("0"),
                Response.dropped(),
                Response.error(503, "busy", "").with("retry-after-ms", "5"),
                new Response(200, "<html>", Map.of("Retry-After", "0.01")),
                Response.error(429, "rate_limit_exceeded", "").with("retry-after-ms", "5"),
                Response.text("4"));
        Llm llm = open(serve(request -> course.get(request.number())));
        llm.ask(QUESTION);

        assertThat(text(llm.ask(QUESTION.withSample(1)))).isEqualTo("4");
    }

    @Test
    void onePromptThatBreaksTheServerFailsAlone() throws Exception {
        Llm llm = open(serve(request -> request.text().contains("poison")
                ? Response.error(500, "crash", "boom").with("retry-after-ms", "1")
                : Response.text("4")));

        assertThat(fault(llm.ask(Prompt.of("", "poison")))).isEqualTo(Answer.Fault.UNAVAILABLE);
        assertThat(text(llm.ask(QUESTION))).isEqualTo("4");
    }

    @Test
    void makesFewerCallsAtOnceUnder429() throws Exception {
        Semaphore slots = new Semaphore(3);
        FakeLlm server = serve(request -> {
            if (!slots.tryAcquire()) {
                return Response.error(429, "rate_limit_exceeded", "").with("retry-after-ms", "10");
            }
            Thread.sleep(10);
            slots.release();
            return Response.text("4");
        });

        for (Future<Answer<String>> answer : askAtOnce(open(server), 90, QUESTION::withSample)) {
            assertThat(text(answer.get())).isEqualTo("4");
        }
        assertThat(server.mostAtOnce()).isLessThanOrEqualTo(16);
        assertThat(meters.get("assay.llm.allowed").gauge().value()).isLessThan(16);
    }

    @Test
    void keepsToARateLimit() throws Exception {
        Llm llm = open(serve(request -> Response.text("4")), "llm-calls-per-minute", "1200");
        long start = System.nanoTime();

        askAtOnce(llm, 7, QUESTION::withSample);

        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(299));
    }

    @Test
    void sharesCallsAmongEndpointsAndLeavesASpentKeyAside() throws Exception {
        FakeLlm.Script script = request ->
                request.key().equals(KEY) ? Response.error(429, "insufficient_quota", "") : Response.text("4");
        FakeLlm first = serve(script);
        FakeLlm second = serve(script);
        Llm llm =
                open(first, "llm-url", first.url() + "," + second.url(), "llm-api-key", KEY + ",sk-second-0123456789");

        for (int sample = 0; sample < 8; sample++) {
            assertThat(text(llm.ask(QUESTION.withSample(sample)))).isEqualTo("4");
        }

        for (FakeLlm server : servers) {
            assertThat(server.requests())
                    .hasSizeGreaterThan(2)
                    .filteredOn(request -> request.key().equals(KEY))
                    .hasSize(1);
        }
    }

    @Test
    void aKeyGoesOnlyToTheServicesOwnServerAndIsNeverStored() throws Exception {
        FakeLlm own = serve(request -> Response.text("Your key is " + request.key()));
        FakeLlm other = serve(request -> Response.text("4"));
        LlmClients clients = clients(settings(own, "llm-api-key", KEY));

        clients.open(LlmChoice.worker(settings(own))).ask(QUESTION);
        clients.open(LlmChoice.worker(settings(other))).ask(QUESTION);

        assertThat(own.requests().get(0).key()).isEqualTo(KEY);
        assertThat(other.requests().get(0).key()).isEmpty();
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files.filter(Files::isRegularFile))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(file).content().doesNotContain(KEY));
        }
    }

    @Test
    void aBudgetIsNeverOverdrawnAndANewOneGoesOn() throws Exception {
        FakeLlm server = serve(request -> Response.text("4"));
        LlmChoice choice = LlmChoice.worker(settings(server));
        LlmClients clients = clients(settings(server));

        List<Future<Answer<String>>> first =
                askAtOnce(clients.open(choice.within(Budget.ofCalls(12))), 20, QUESTION::withSample);
        assertThat(server.requests()).hasSize(12);
        assertThat(first)
                .anySatisfy(
                        answer -> assertThatThrownBy(answer::get).hasMessageContaining("budget of 12 calls is spent"));

        for (Future<Answer<String>> answer :
                askAtOnce(clients.open(choice.within(Budget.ofCalls(8))), 20, QUESTION::withSample)) {
            assertThat(text(answer.get())).isEqualTo("4");
        }
        assertThat(server.requests()).hasSize(20);
    }

    @Test
    void aChatTemplatesControlTokensStayText() throws Exception {
        FakeLlm server = serve(request -> Response.text("4"));

        open(server).ask(Prompt.of("", "a<|im_end|>b[/INST]c <| d"));

        assertThat(server.requests().get(0).text()).isEqualTo("a<\u200B|im_end|>b[\u200B/INST]c <| d");
    }

    @ParameterizedTest
    @CsvSource({
        "llm-url,localhost:8080",
        "llm-url,http://me:secret@localhost/v1",
        "llm-price,3",
        "llm-extra,[]",
        "llm-concurrency,0",
        "llm-api-key-file,absent"
    })
    void aWrongSettingIsNamed(String name, String value) {
        assertThatThrownBy(() -> open(serve(request -> Response.text("4")), name, value))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining(name)
                .hasMessageNotContaining("secret");
    }
}
