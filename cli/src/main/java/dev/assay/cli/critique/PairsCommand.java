package dev.assay.cli.critique;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.cli.AssayCommand;
import dev.assay.cli.Invocation;
import dev.assay.core.BadInput;
import dev.assay.core.Json;
import dev.assay.files.BadRow;
import dev.assay.files.Cursor;
import dev.assay.files.Destination;
import dev.assay.files.Inputs;
import dev.assay.files.Row;
import dev.assay.files.RowWriter;
import dev.assay.methods.critique.Preference;
import dev.assay.methods.critique.RowFields;
import dev.assay.methods.critique.Scale;
import dev.assay.methods.critique.Submission;
import dev.assay.report.Figures;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "pairs",
        description = {
            "Turn comparisons or gradings into the pairs that mine and train take. Needs no LLM.",
            "A graded response is set against the last one to the same question."
        },
        footer = {
            "",
            "Example:",
            "  assay critique pairs --in compared.jsonl --out pairs.jsonl",
            "  assay train --pairs pairs.jsonl --out model"
        })
final class PairsCommand extends AssayCommand {
    @Mixin
    private InputOptions input;

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "Rows of {A, B, answer, thought}.")
    private String out = "";

    @Option(names = "--margin", paramLabel = "N", description = "The least gap between two scores. Default: 1.")
    private double margin = 1;

    @Option(names = "--with-question", description = "Start each text with its question and an empty line.")
    private boolean withQuestion;

    private final LastAnswers earlier = new LastAnswers();

    @Override
    protected ObjectNode run(Invocation invocation) {
        if (!(margin > 0)) {
            throw new BadInput("--margin must be above 0, not " + margin + ".");
        }
        try (Inputs inputs = input.open(invocation);
                RowWriter pairs = Destination.of(out, invocation.settings())
                        .protecting(inputs)
                        .open();
                Cursor<Row> rows = inputs.read(row -> Item.part(() -> pair(row, input.fields())))) {
            Map<String, Long> reasons = new TreeMap<>();
            rows.forEachRemaining(entry -> entry.handle(pairs::write, rejection -> {
                reasons.merge(rejection.reason(), 1L, Long::sum);
                pairs.reject(rejection);
            }));
            String why = reasons.entrySet().stream()
                    .map(reason -> reason.getKey() + " (" + Figures.count(reason.getValue()) + ")")
                    .collect(Collectors.joining(", "));
            if (pairs.written() == 0) {
                throw new BadInput(
                        inputs + " gives no pair: " + (why.isEmpty() ? "it is empty" : why)
                                + ". Give the output of 'critique compare', or of 'critique grade' with several responses to a question.");
            }
            pairs.finish();
            invocation.say("Wrote " + Figures.count(pairs.written(), "pair") + " to " + out
                    + (why.isEmpty() ? "." : ". Left out: " + why + "."));
            return Json.object()
                    .put("read", rows.read())
                    .put("written", pairs.written())
                    .put("rejected", pairs.rejected());
        }
    }

    private Row pair(Row row, RowFields fields) {
        JsonNode tree = row.tree();
        String critique = row.text("critique").orElse("");
        if (fields.isPair(tree)) {
            Preference verdict =
                    JudgedFields.side(row.get("verdict"), false).orElseThrow(() -> new BadRow("no verdict", ""));
            if (verdict == Preference.TIE) {
                throw new BadRow("a tie", "");
            }
            return pair(fields.pair(tree), verdict == Preference.FIRST, critique);
        }
        Submission single = fields.single(tree);
        double score = row.number("score").orElseThrow(() -> new BadRow("the field 'score' is missing", ""));
        LastAnswers.Answer other =
                earlier.exchange(single, score).orElseThrow(() -> new BadRow("the first response to its question", ""));
        if (Math.abs(score - other.score()) < margin) {
            throw new BadRow("scores closer than the margin", "");
        }
        return pair(
                new Submission(
                        single.question(),
                        List.of(other.response(), single.responses().get(0))),
                other.score() > score,
                "A was graded " + Scale.number(other.score()) + " and B " + Scale.number(score) + ".");
    }

    private Row pair(Submission both, boolean firstWins, String thought) {
        if (both.responses().stream().anyMatch(String::isBlank)) {
            throw new BadRow("an empty response", "");
        }
        String lead = withQuestion ? both.question().text() + "\n\n" : "";
        return Row.EMPTY
                .with("A", lead + both.responses().get(0))
                .with("B", lead + both.responses().get(1))
                .with("answer", firstWins ? "A" : "B")
                .with("thought", thought)
                .with("question", both.question().text());
    }
}
