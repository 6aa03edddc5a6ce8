package dev.assay.messages.judge;

import dev.assay.core.Json;
import dev.assay.core.Settings;
import dev.assay.core.Store;
import dev.assay.llm.LlmChoice;
import dev.assay.methods.flow.WorkerOptions;
import java.util.Map;

/** Which LLM judges a job's pairs, and how. It lies in the store, and requests name it in their options. */
public record WorkerBrief(int version, LlmChoice llm, WorkerOptions options) {
    public static final int VERSION = 1;
    public static final String OPTION = "worker";

    /** The service's own LLM, used in the usual way. */
    public static final WorkerBrief OWN =
            new WorkerBrief(VERSION, LlmChoice.worker(Settings.of(Map.of())), WorkerOptions.DEFAULT);

    public static WorkerBrief named(Map<String, String> options, Store store) {
        String digest = options.get(OPTION);
        return digest == null ? OWN : Json.read(store.get(digest), WorkerBrief.class);
    }
}
