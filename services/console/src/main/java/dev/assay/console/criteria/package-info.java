/**
 * The criteria as the labels and the user's edits leave them. Measured ones cost nothing, so the {@link
 * dev.assay.console.criteria.Workbench} tries them anew after every answer. Described ones cost LLM calls, so their
 * verdicts are fetched from the judge only on request, and kept.
 */
package dev.assay.console.criteria;
