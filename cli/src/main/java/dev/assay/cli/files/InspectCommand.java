package dev.assay.cli.files;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.cli.AssayCommand;
import dev.assay.cli.Invocation;
import dev.assay.core.BadInput;
import dev.assay.core.Failure;
import dev.assay.core.Json;
import dev.assay.files.DocumentFields;
import dev.assay.files.Inputs;
import dev.assay.files.Inspection;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows what files hold, before any slow work. */
@Command(
        name = "inspect",
        description = "Shows the format, fields, counts, lengths and problems of files.",
        footer = {"%nExample:", "  assay inspect pairs.csv crawl/"})
public final class InspectCommand extends AssayCommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "Files, folders, patterns, addresses, or - for standard input.")
    private List<String> names;

    @Option(
            names = "--text-field",
            paramLabel = "PATH",
            description = "The field with the text. Default: text, content, contents or raw_content.")
    private @Nullable String textField;

    @Option(names = "--limit", paramLabel = "N", description = "Read only the first N rows of each input.")
    private long limit = Long.MAX_VALUE;

    @Override
    protected ObjectNode run(Invocation invocation) {
        if (limit < 1) {
            throw new BadInput("--limit must be 1 or more, not " + limit + ".");
        }
        List<Inspection> found = new ArrayList<>();
        List<String> refusals = new ArrayList<>();
        for (String name : names) {
            try (Inputs inputs = Inputs.of(List.of(name), invocation.settings(), invocation.progress())) {
                Inspection inspection =
                        Inspection.of(inputs, DocumentFields.of(textField, null), limit, invocation.progress());
                invocation.print((found.isEmpty() ? "" : "\n") + InspectionText.of(inspection));
                found.add(inspection);
            } catch (BadInput e) {
                refusals.add(Failure.describe(e));
            }
        }
        if (!refusals.isEmpty()) {
            throw new BadInput(String.join(" ", refusals));
        }
        ObjectNode summary = Json.object()
                .put("read", found.stream().mapToLong(Inspection::rows).sum())
                .put("written", 0)
                .put(
                        "rejected",
                        found.stream()
                                .mapToLong(input -> input.rows() - input.usable())
                                .sum());
        return summary.set("inputs", Json.tree(found));
    }
}
