/**
 * Looking into a scorer. A {@link dev.assay.console.explore.ScoreIndex} holds a few numbers for each scored row of a
 * run, which is enough to try any cut at once; texts stay on disk until they are shown.
 */
package dev.assay.console.explore;
