/**
 * The HTTP edge. An {@link dev.assay.console.http.Api} is a table of endpoints that take and return records; the
 * OpenAPI document is made from the same table. {@link dev.assay.console.http.Server} puts every request through the
 * {@link dev.assay.console.http.Guard} before it reads a byte of the body.
 */
package dev.assay.console.http;
