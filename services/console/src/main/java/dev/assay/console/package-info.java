/**
 * The console. {@link dev.assay.console.ConsoleService} starts a {@link dev.assay.console.Workspace}, which is the place
 * to start reading: it joins one package for each page to the HTTP edge. The pages are plain ES modules among the
 * resources, and use nothing but the public API.
 */
package dev.assay.console;
