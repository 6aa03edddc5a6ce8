/** The critique service's operations on questions and responses. Start at {@link dev.assay.messages.critique.Critiques}. */
package dev.assay.messages.critique;
