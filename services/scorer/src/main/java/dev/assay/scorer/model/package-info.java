/**
 * Model folders, and scoring with them. A reward is a linear {@link dev.assay.scorer.model.Head} on a text's measured
 * values and on either a transformer's vector (the encoder tier) or hashed words (the fast tier); a cascade holds both.
 * {@link dev.assay.scorer.model.ModelWriter} makes a folder and {@link dev.assay.scorer.model.ScoringModel} loads one.
 *
 * <p>The checkpoint's files lie unchanged at the folder's root, so other tools load it too. {@code assay.json} holds
 * the rest, pins those files by checksum, and is written last.
 */
package dev.assay.scorer.model;
