/**
 * Runs started from the console. Each is {@code assay run} as a child process and a client of the same services, in a
 * numbered folder that holds the pairs and criteria it was given. Starting one again goes on where it stopped, and with
 * another fraction redoes only the selection.
 */
package dev.assay.console.runs;
