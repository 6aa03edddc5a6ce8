package dev.assay.llm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.core.FolderStore;
import dev.assay.core.Json;
import dev.assay.core.Settings;
import dev.assay.testing.FakeLlm;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** What the client's tests share. */
abstract class WithFakeServers {
    static final Prompt QUESTION = Prompt.of("Be exact.", "What is 2 + 2?");
    static final Prompt STRUCTURED =
            QUESTION.withSchema(JsonReply.object(Json.object().set("sum", JsonReply.string())));
    static final String KEY = "sk-first-0123456789";

    @TempDir
    Path folder;

    final SimpleMeterRegistry meters = new SimpleMeterRegistry();
    final List<FakeLlm> servers = new ArrayList<>();

    @AfterEach
    void stopServers() {
        servers.forEach(FakeLlm::close);
    }

    FakeLlm serve(FakeLlm.Script script) {
        servers.add(new FakeLlm(script));
        return servers.get(servers.size() - 1);
    }

    static Settings settings(FakeLlm server, String... more) {
        Map<String, String> values = new HashMap<>(Map.of("llm-url", server.url(), "llm-model", "m"));
        for (int i = 0; i < more.length; i += 2) {
            values.put(more[i], more[i + 1]);
        }
        return Settings.of(values);
    }

    LlmClients clients(Settings settings) {
        return new LlmClients(settings, new FolderStore(folder), meters);
    }

    Llm open(FakeLlm server, String... more) {
        Settings settings = settings(server, more);
        return clients(settings).open(LlmChoice.worker(settings));
    }

    static String text(Answer<String> answer) {
        assertThat(answer).isInstanceOf(Answer.Read.class);
        return ((Answer.Read<String>) answer).value();
    }

    static Answer.Fault fault(Answer<?> answer) {
        assertThat(answer).isInstanceOf(Answer.Failed.class);
        return ((Answer.Failed<?>) answer).fault();
    }

    static List<Future<Answer<String>>> askAtOnce(Llm llm, int count, IntFunction<Prompt> prompt)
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
}
