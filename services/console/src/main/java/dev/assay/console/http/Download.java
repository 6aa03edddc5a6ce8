package dev.assay.console.http;

import java.nio.file.Path;

/** An answer that is a file instead of JSON. An HTML file is shown; any other is saved. */
public record Download(Path file, String type) {}
