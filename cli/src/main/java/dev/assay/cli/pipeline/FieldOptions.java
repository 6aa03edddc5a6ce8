package dev.assay.cli.pipeline;

import dev.assay.files.DocumentFields;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a corpus's rows hold their text and id. */
final class FieldOptions {
    @Option(
            names = "--text-field",
            paramLabel = "FIELD",
            description = "The field with the text, or a path like meta.body. Default: text, content and the like.")
    private @Nullable String text;

    @Option(names = "--id-field", paramLabel = "FIELD", description = "The field with the id. Default: id.")
    private @Nullable String id;

    DocumentFields fields() {
        return DocumentFields.of(text, id);
    }
}
