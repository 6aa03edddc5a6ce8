package dev.assay.messages.mining;

import dev.assay.llm.Usage;
import dev.assay.methods.criteria.CriteriaSet;
import dev.assay.methods.statistics.Accuracy;

/**
 * The answer to a {@link MineRequest}.
 *
 * @param crossValidated the vote's accuracy when each human pair is judged by criteria chosen without it
 */
public record Mined(CriteriaSet criteria, Accuracy crossValidated, Usage usage) {}
