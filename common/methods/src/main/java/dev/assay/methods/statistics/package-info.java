/** Small statistics that several stages share: intervals for accuracies, and running means and deviations. */
package dev.assay.methods.statistics;
