package dev.assay.llm;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.core.Json;
import dev.assay.core.Settings;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The LLM that a job asks for. It travels on topics, so it never holds a key.
 *
 * @param urls empty for the service's own
 * @param model empty for the service's own
 * @param maxTokens caps every reply, unless 0
 * @param extra more fields for each request
 */
public record LlmChoice(
        Role role,
        List<String> urls,
        String model,
        int maxTokens,
        ObjectNode extra,
        Price price,
        @Nullable Budget budget) {
    /** Decides which of a service's settings apply. */
    public enum Role {
        @JsonProperty("worker")
        WORKER,
        @JsonProperty("manager")
        MANAGER
    }

    /** Whether the user named an LLM at all. */
    public static boolean named(Settings settings) {
        return Stream.of(LlmSettings.URL, LlmSettings.MODEL, LlmSettings.MANAGER_URL, LlmSettings.MANAGER_MODEL)
                .anyMatch(setting -> settings.optional(setting).isPresent());
    }

    public static LlmChoice worker(Settings settings) {
        return new LlmChoice(
                Role.WORKER,
                LlmSettings.urls(settings, LlmSettings.URL),
                settings.optional(LlmSettings.MODEL).orElse(""),
                settings.integer(LlmSettings.MAX_TOKENS, 0, 1_000_000),
                extra(settings),
                Price.from(settings, LlmSettings.PRICE).orElse(Price.UNKNOWN),
                null);
    }

    /** The manager's settings, with the worker's in place of those that are not set. */
    public static LlmChoice manager(Settings settings) {
        LlmChoice worker = worker(settings);
        List<String> urls = LlmSettings.urls(settings, LlmSettings.MANAGER_URL);
        String model = settings.optional(LlmSettings.MANAGER_MODEL).orElse(worker.model);
        boolean same = model.equals(worker.model);
        return new LlmChoice(
                Role.MANAGER,
                urls.isEmpty() ? worker.urls : urls,
                model,
                worker.maxTokens,
                same ? worker.extra : Json.object(),
                Price.from(settings, LlmSettings.MANAGER_PRICE).orElse(same ? worker.price : Price.UNKNOWN),
                null);
    }

    public LlmChoice within(@Nullable Budget limit) {
        return new LlmChoice(role, urls, model, maxTokens, extra, price, limit);
    }

    /** All that can change a reply, for a job's fingerprint. */
    public String identity() {
        return Json.text(List.of(urls, model, maxTokens, extra));
    }

    private static ObjectNode extra(Settings settings) {
        String rule = "must be a JSON object that sets none of model, messages and stream";
        try {
            if (Json.MAPPER.readTree(settings.optional(LlmSettings.EXTRA).orElse("{}")) instanceof ObjectNode fields
                    && Stream.of("model", "messages", "stream").noneMatch(fields::has)) {
                return fields;
            }
            throw Settings.wrong(LlmSettings.EXTRA, rule);
        } catch (JsonProcessingException e) {
            throw Settings.wrong(LlmSettings.EXTRA, rule);
        }
    }
}
