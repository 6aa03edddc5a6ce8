/**
 * How well a judge agrees with people, and what it says of the models. Start at {@link
 * dev.assay.methods.critique.metrics.GradingMetrics} and {@link dev.assay.methods.critique.metrics.ComparisonMetrics}.
 * Every interval is a 95% percentile bootstrap over whole questions, since responses to one question are not
 * independent. A figure that is undefined is null, never 0.
 */
package dev.assay.methods.critique.metrics;
