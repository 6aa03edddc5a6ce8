/**
 * Scores the documents topic. {@link dev.assay.scorer.stream.ScoringStream} is the step of an exactly-once relay, and
 * takes each document's model from {@link dev.assay.scorer.stream.ServingModel}, which follows what is published.
 */
package dev.assay.scorer.stream;
