package dev.assay.messages.mining;

/**
 * The answer to a {@link MineRequest}.
 *
 * @param crossValidated the vote's accuracy when each human pair is judged by criteria chosen without it
 */
public record Mined(CriteriaSet criteria, Accuracy crossValidated) {}
