/** {@code assay critique}: the commands that write critiques, and those that read what was written. */
package dev.assay.cli.critique;
