/**
 * The report of a run. Fill a {@link dev.assay.report.run.RunReport} as the stages end, and write it: that leaves
 * {@code report.html} for people and {@code summary.json}, a {@link dev.assay.report.run.RunSummary}, for programs. The
 * page is drawn from the summary alone. Rows pass through once, and memory does not grow with their number.
 */
package dev.assay.report.run;
