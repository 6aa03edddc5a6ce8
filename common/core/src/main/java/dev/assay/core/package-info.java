/**
 * What every module shares. Start at {@link dev.assay.core.BadInput} and {@link dev.assay.core.Failure}, the two ways
 * in which work stops, and at {@link dev.assay.core.Store}, which holds whatever is too large for a topic.
 */
package dev.assay.core;
