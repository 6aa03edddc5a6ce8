/**
 * Pages that open offline. {@link dev.assay.report.Html} is markup in which a string is always text, {@link
 * dev.assay.report.Page} frames it, and {@link dev.assay.report.Charts} and {@link dev.assay.report.Table} fill it.
 * Charts are SVG drawn here and coloured by the style sheet, so a page needs no script and follows the reader's theme.
 */
package dev.assay.report;
