/**
 * What services say to each other, free of Kafka's classes. A command runs a <em>job</em> through {@link
 * dev.assay.messages.Jobs}: numbered requests of one {@link dev.assay.messages.Operation}, each of which gets exactly
 * one {@link dev.assay.messages.Outcome}. A service answers with a {@link dev.assay.messages.Handler}. The subpackages
 * hold each service's operations.
 */
package dev.assay.messages;
