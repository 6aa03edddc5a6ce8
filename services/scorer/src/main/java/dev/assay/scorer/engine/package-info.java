/**
 * Runs transformers. {@link dev.assay.scorer.engine.Engines} reads the settings and opens an {@link
 * dev.assay.scorer.engine.Encoder}, which turns a text into a vector on ONNX Runtime or on a remote server.
 *
 * <p>The trap: dynamic int8 takes its scale from everything in the batch. So on a CPU, where batching gains nothing,
 * each text runs alone on one thread; batches are for GPUs, and never run in int8.
 */
package dev.assay.scorer.engine;
