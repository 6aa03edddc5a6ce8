/**
 * The console's {@link dev.assay.console.data.DataFolder}. Everything that it knows lies there, so it can be stopped at
 * any moment.
 */
package dev.assay.console.data;
