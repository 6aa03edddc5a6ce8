/**
 * The commands that lead from human pairs to selected documents. Each stage is a picocli mixin that holds its flags and
 * does its work, so that a command of its own and {@code run} share it. {@code Run} chains the stages, and its {@code
 * Ledger} knows which of them are done.
 */
package dev.assay.cli.pipeline;
