/**
 * CritiQ Flow (Guo et al., 2025): an LLM evolves described criteria until they explain human pairs.
 *
 * <p>Start at {@link dev.assay.methods.flow.CritiqFlow}. Its {@link dev.assay.methods.flow.Author} is the paper's
 * manager, which proposes and rewrites criteria. Its {@link dev.assay.methods.flow.Panel} stands for the workers, each
 * an {@link dev.assay.methods.flow.LlmWorker} that judges one pair under one criterion. The result is {@link
 * dev.assay.methods.flow.Evolved}, from which the voters are chosen; {@link dev.assay.methods.flow.Poll} then labels new
 * pairs with as few verdicts as the vote allows.
 *
 * <p>An accuracy in a criterion's history was measured on the pairs that shaped it, so it flatters. Test on other pairs.
 */
package dev.assay.methods.flow;
