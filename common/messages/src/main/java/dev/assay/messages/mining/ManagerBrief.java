package dev.assay.messages.mining;

import dev.assay.llm.LlmChoice;
import dev.assay.methods.flow.MiningOptions;
import dev.assay.methods.flow.Start;

/**
 * Which LLM evolves a job's criteria, and how. It lies in the store, and the request names it in its options.
 *
 * @param singleTexts learn from texts labelled good or bad one by one, where the examples have any
 */
public record ManagerBrief(int version, LlmChoice llm, MiningOptions options, Start start, boolean singleTexts) {
    public static final int VERSION = 1;
    public static final String OPTION = "manager";
}
