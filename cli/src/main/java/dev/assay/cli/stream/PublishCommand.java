package dev.assay.cli.stream;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.cli.Invocation;
import dev.assay.core.BadInput;
import dev.assay.core.Json;
import dev.assay.files.BadRow;
import dev.assay.files.Cursor;
import dev.assay.files.Entry;
import dev.assay.files.Inputs;
import dev.assay.files.Row;
import dev.assay.messages.Topic;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "publish",
        description = "Send a corpus to the documents topic, each row under its id.",
        footer = {"%nExample:", "  assay publish --corpus crawl.jsonl.gz --bootstrap kafka:9092"})
public final class PublishCommand extends StreamCommand {
    @Option(
            names = "--corpus",
            paramLabel = "FILE",
            arity = "1..*",
            description = "Files, folders, globs or addresses; - is standard input.")
    private List<String> corpus = List.of();

    @Parameters(paramLabel = "FILE", description = "The same as --corpus.")
    private List<String> files = List.of();

    @Option(
            names = "--text-field",
            paramLabel = "FIELD",
            description = "Where the text is. It is copied to 'text', where the scorer looks.")
    private @Nullable String textField;

    @Option(names = "--id-field", paramLabel = "FIELD", description = "Where the id is. It is copied to 'id'.")
    private @Nullable String idField;

    @Option(
            names = "--skip",
            paramLabel = "N",
            description = "Leave out the first N rows, which an interrupted publish has sent.")
    private long skip;

    @Override
    protected ObjectNode run(Invocation invocation) {
        List<String> names = Stream.concat(corpus.stream(), files.stream()).toList();
        if (names.isEmpty()) {
            throw new BadInput("Name what to publish, for example --corpus crawl.jsonl.gz.");
        }
        long written = 0;
        long rejected = 0;
        try (Inputs inputs = Inputs.of(names, invocation.settings(), invocation.progress());
                Cursor<Row> rows = inputs.read(this::inStreamForm);
                DocumentSender sender = new DocumentSender(invocation.cluster(), skip, invocation::say)) {
            rows.skip(skip);
            while (rows.hasNext()) {
                Entry<Row> entry = rows.next().map(sender::send);
                if (entry instanceof Entry.Refused<Row> refused) {
                    invocation.say(refused.rejection().sentence());
                    sender.passOver();
                    rejected++;
                } else {
                    written++;
                }
                invocation
                        .progress()
                        .update(
                                "Publishing",
                                rows.read(),
                                rows.hasNext() ? rows.estimatedTotal() : rows.read(),
                                "rows");
            }
            sender.finish();
        }
        invocation.print(String.format(
                Locale.ROOT,
                "Published %,d rows to %s; %,d could not be sent.",
                written,
                invocation.cluster().topic(Topic.DOCUMENTS),
                rejected));
        return Json.object()
                .put("read", written + rejected)
                .put("written", written)
                .put("rejected", rejected);
    }

    /** A row without usable text goes too: the stream rejects it where its other rejections are. */
    private Row inStreamForm(Row row) {
        return copied(copied(row, textField, "text"), idField, "id");
    }

    private static Row copied(Row row, @Nullable String from, String to) {
        if (from == null || from.equals(to)) {
            return row;
        }
        if (row.get(from).isMissingNode()) {
            throw new BadRow("no such field", from);
        }
        return row.with(to, row.get(from));
    }
}
