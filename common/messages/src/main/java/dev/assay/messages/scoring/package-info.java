/**
 * Scoring. {@link dev.assay.messages.scoring.Scoring} lists the operations; a {@link dev.assay.messages.scoring.Score}
 * is what a model says of one text, and knows how it is written into a row.
 */
package dev.assay.messages.scoring;
