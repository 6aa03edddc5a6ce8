/** Human preferences: pairs of texts with an answer, and single texts marked good or bad. */
package dev.assay.methods.pairs;
