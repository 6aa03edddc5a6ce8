/**
 * Makes models. Start at {@link dev.assay.scorer.training.Trainer}. A scorer always begins as a linear head on the
 * frozen encoder ({@code HeadFit}); {@code FineTuning} then moves the transformer too, and trains critics as well.
 *
 * <p>A step depends only on the weights, the seed and its own number, which is why a resumed run repeats an unbroken
 * one. The trap: pairs share documents, so holding out pairs at random would test on texts that were learnt from.
 * {@link dev.assay.scorer.training.PairSplit} holds out documents.
 */
package dev.assay.scorer.training;
