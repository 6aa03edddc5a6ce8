/**
 * The part of the service that writes critiques. {@link dev.assay.critique.writing.CritiqueRoutes} wires it up; {@link
 * dev.assay.critique.writing.RowTask} is how files and topics alike turn rows into requests and back.
 */
package dev.assay.critique.writing;
