package dev.assay.cli.critique;

import dev.assay.cli.Invocation;
import dev.assay.files.Inputs;
import dev.assay.methods.critique.RowFields;
import java.util.List;
import picocli.CommandLine.Option;

/** The input, and where its rows keep their parts. */
final class InputOptions {
    @Option(
            names = "--in",
            required = true,
            arity = "1..*",
            paramLabel = "FILE",
            description = "Rows to read: JSONL, JSON, CSV or Parquet.")
    private List<String> names = List.of();

    @Option(names = "--question-field", paramLabel = "F", description = "Dots reach into objects. Default: question.")
    private String question = RowFields.DEFAULT.question();

    @Option(names = "--response-field", paramLabel = "F", description = "Default: response.")
    private String response = RowFields.DEFAULT.response();

    @Option(names = "--response-1-field", paramLabel = "F", description = "Default: response_1.")
    private String first = RowFields.DEFAULT.first();

    @Option(names = "--response-2-field", paramLabel = "F", description = "Default: response_2.")
    private String second = RowFields.DEFAULT.second();

    @Option(names = "--reference-field", paramLabel = "F", description = "Default: reference.")
    private String reference = RowFields.DEFAULT.reference();

    @Option(names = "--category-field", paramLabel = "F", description = "Default: category.")
    private String category = RowFields.DEFAULT.category();

    @Option(
            names = "--messages-field",
            paramLabel = "F",
            description = "A chat whose last assistant turn is judged, for rows without a question. Default: messages.")
    private String messages = RowFields.DEFAULT.messages();

    Inputs open(Invocation invocation) {
        return Inputs.of(names, invocation.settings(), invocation.progress()).rereadable();
    }

    RowFields fields() {
        return new RowFields(question, response, first, second, reference, category, messages);
    }
}
