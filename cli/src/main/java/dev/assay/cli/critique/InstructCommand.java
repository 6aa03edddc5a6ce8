package dev.assay.cli.critique;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.cli.AssayCommand;
import dev.assay.cli.Invocation;
import dev.assay.cli.llm.BudgetOptions;
import dev.assay.cli.llm.Spending;
import dev.assay.core.Failure;
import dev.assay.core.Json;
import dev.assay.core.Setting;
import dev.assay.core.Sha256;
import dev.assay.files.Cursor;
import dev.assay.files.Destination;
import dev.assay.files.Entry;
import dev.assay.files.Inputs;
import dev.assay.files.Row;
import dev.assay.files.RowWriter;
import dev.assay.llm.LlmChoice;
import dev.assay.llm.LlmSettings;
import dev.assay.messages.Service;
import dev.assay.messages.critique.Critiques;
import dev.assay.methods.critique.Brief;
import dev.assay.methods.critique.Question;
import dev.assay.methods.critique.RowFields;
import dev.assay.methods.critique.Submission;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "instruct",
        description = {
            "Build a critic's training data for all four tasks (Eval-Instruct).",
            "A row holds two responses, or one, which is paired with the last one to the same question.",
            "The manager's model, by default the LLM, answers the questions that have no reference."
        },
        footer = {
            "",
            "Example:",
            "  assay critique instruct --in pairs.jsonl --out lessons.jsonl \\",
            "    --llm-url http://localhost:11434/v1 --llm-model qwen3"
        })
final class InstructCommand extends AssayCommand {
    @Mixin
    private InputOptions input;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "FILE",
            description = "Chat-format JSONL, or a folder to hold train.jsonl.")
    private String out = "";

    @Mixin
    private BriefOptions briefing;

    @Mixin
    private BudgetOptions budget;

    @Override
    protected List<Setting> settings() {
        return LlmSettings.ALL;
    }

    /** A rerun starts from the first row and pays for none again, since every reply is stored. */
    @Override
    protected ObjectNode run(Invocation invocation) {
        Brief brief = briefing.brief("full", 1);
        Spending spending = budget.open(invocation);
        Spent spent = new Spent(spending);
        LlmChoice judge = spending.worker();
        LlmChoice writer = spending.manager();
        String file = file();
        try (Inputs inputs = input.open(invocation)) {
            Destination destination =
                    Destination.of(file, invocation.settings()).protecting(inputs);
            if (!spending.approve(Item.survey(inputs, pairing(input.fields()), judge, new NewCalls()))) {
                return spending.report(Json.object());
            }
            try (RowWriter rows = destination.open();
                    Cursor<Item> items = inputs.read(pairing(input.fields()))) {
                Lessons lessons = new Lessons(rows);
                invocation
                        .jobs(Service.CRITIQUE)
                        .each(
                                Critiques.INSTRUCT,
                                items,
                                entry -> entry instanceof Entry.Accepted<Item> item
                                        ? new Critiques.Request(
                                                Critiques.VERSION, item.value().submission(), brief, judge, writer)
                                        : null,
                                spending.window(),
                                invocation.progress(),
                                (entry, outcome) -> {
                                    spent.add(lessons.add(entry, outcome));
                                    invocation
                                            .progress()
                                            .update("instruct", lessons.read(), items.estimatedTotal(), "rows");
                                });
                ObjectNode counts = lessons.counts();
                Destination.of(file + ".counts.json", invocation.settings())
                        .writeWhole(Json.pretty(counts).getBytes(UTF_8));
                rows.finish();
                lessons.sentences(file).forEach(invocation::say);
                spent.report(counts, invocation);
                if (rows.written() == 0) {
                    throw new Failure("No critique passed the filters; " + file
                            + ".rejected.jsonl has the reasons. Try a stronger model.");
                }
                return counts;
            }
        }
    }

    /** The reader for one pass. */
    private static Function<Row, Item> pairing(RowFields fields) {
        LastAnswers earlier = new LastAnswers();
        return row -> new Item(row, Item.part(() -> {
            JsonNode tree = row.tree();
            if (fields.isPair(tree)) {
                return fields.pair(tree);
            }
            Submission single = fields.single(tree);
            return earlier.exchange(single, Double.NaN)
                    .map(other -> new Submission(
                            single.question(),
                            List.of(other.response(), single.responses().get(0))))
                    .orElse(single);
        }));
    }

    private String file() {
        boolean folder = !out.matches("(?s).*\\.[^./]+") || Files.isDirectory(Path.of(out));
        return folder ? out.replaceFirst("/$", "") + "/train.jsonl" : out;
    }

    /** Counts a row's calls without those that an earlier row has made. */
    private static final class NewCalls implements ToIntFunction<Submission> {
        private final Set<String> seen = new HashSet<>();

        @Override
        public int applyAsInt(Submission submission) {
            Question question = submission.question();
            int calls = submission.responses().size() == 2 ? 3 : 0;
            if (question.reference() == null && seen.add(Sha256.of(question.text()))) {
                calls++;
            }
            for (String response : submission.responses()) {
                calls += seen.add(Sha256.of(Json.bytes(List.of(question, response)))) ? 2 : 0;
            }
            return calls;
        }
    }
}
