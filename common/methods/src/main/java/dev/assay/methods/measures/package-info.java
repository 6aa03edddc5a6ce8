/**
 * Text statistics that cost almost nothing. {@link dev.assay.methods.measures.Measure} is the catalogue and {@link
 * dev.assay.methods.measures.Measures#of} computes all of it in one pass. Saved criteria and models depend on these
 * values, so a published measure never changes its meaning or its place: a new one goes at the end, with a new version.
 */
package dev.assay.methods.measures;
