/**
 * The commands that use a model: {@code score}, {@code calibrate}, {@code distil} and {@code bench}. Other commands
 * score files through {@link dev.assay.cli.scoring.ScoreStage} and texts through {@link
 * dev.assay.cli.scoring.ModelClient}.
 */
package dev.assay.cli.scoring;
