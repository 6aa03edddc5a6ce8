package dev.assay.llm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.core.Failure;
import dev.assay.core.FolderStore;
import dev.assay.core.Json;
import dev.assay.core.Settings;
import dev.assay.testing.LlamaServer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class LlamaServerTest {
    @Test
    void aRealServerObeysTheSchemaAndItsRefusalsAreUnderstood(@TempDir Path folder) throws Exception {
        try (LlamaServer server = LlamaServer.start("--api-key", "the-right-key-0123")) {
            Settings settings = Settings.of(
                    Map.of("llm-url", server.url(), "llm-model", "smollm2", "llm-api-key", "the-right-key-0123"));
            Llm llm = open(settings, folder);
            Prompt capital = Prompt.of("", "What is the capital of France?");

            assertThat(llm.ask(
                            capital.withSchema(JsonReply.object(Json.object().set("city", JsonReply.text(20)))),
                            reply -> JsonReply.last(reply, "city", List.of())))
                    .isInstanceOfSatisfying(
                            Answer.Read.class, read -> assertThat(read.text()).contains("Paris"));
            assertThat(llm.ask(Prompt.of("", "one more word ".repeat(2000))))
                    .isInstanceOfSatisfying(
                            Answer.Failed.class,
                            failed -> assertThat(failed.fault()).isEqualTo(Answer.Fault.TOO_LONG));
            assertThat(open(settings.with(Map.of("llm-max-tokens", "2")), folder)
                            .ask(capital))
                    .isInstanceOfSatisfying(
                            Answer.Failed.class,
                            failed -> assertThat(failed.fault()).isEqualTo(Answer.Fault.CUT_OFF));
            assertThatThrownBy(() -> open(settings.with(Map.of("llm-api-key", "a-wrong-key")), folder)
                            .ask(capital))
                    .isInstanceOf(Failure.class)
                    .hasMessageContaining("Invalid API Key");
        }
    }

    private static Llm open(Settings settings, Path store) {
        return new LlmClients(settings, new FolderStore(store), new SimpleMeterRegistry())
                .open(LlmChoice.worker(settings));
    }
}
