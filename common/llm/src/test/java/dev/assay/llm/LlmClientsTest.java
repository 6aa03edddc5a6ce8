package dev.assay.llm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.core.BadInput;
import dev.assay.testing.FakeLlm;
import dev.assay.testing.FakeLlm.Response;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LlmClientsTest extends WithFakeServers {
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
