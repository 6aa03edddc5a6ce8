/** The page about a judge's gradings or comparisons. See {@link dev.assay.report.critique.GradingPage} and {@link dev.assay.report.critique.ComparisonPage}. */
package dev.assay.report.critique;
