package dev.assay.cli.critique;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.cli.AssayCommand;
import dev.assay.cli.Invocation;
import dev.assay.cli.llm.BudgetOptions;
import dev.assay.cli.llm.Spending;
import dev.assay.core.BadInput;
import dev.assay.core.Failure;
import dev.assay.core.Json;
import dev.assay.core.Progress;
import dev.assay.core.Setting;
import dev.assay.critique.writing.RowTask;
import dev.assay.files.Cursor;
import dev.assay.files.Destination;
import dev.assay.files.Entry;
import dev.assay.files.Inputs;
import dev.assay.files.Rejection;
import dev.assay.files.ResumableWriter;
import dev.assay.files.Row;
import dev.assay.llm.LlmChoice;
import dev.assay.llm.LlmSettings;
import dev.assay.messages.Outcome;
import dev.assay.messages.Service;
import dev.assay.messages.critique.Critiques;
import dev.assay.methods.critique.Brief;
import dev.assay.methods.critique.Effort;
import dev.assay.methods.critique.RowFields;
import dev.assay.methods.critique.Setback;
import dev.assay.methods.critique.Submission;
import dev.assay.report.Figures;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Sends each row to the critique service, and writes it out again with what came back. */
abstract class RowCommand extends AssayCommand {
    @Mixin
    private InputOptions input;

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The rows with their critiques.")
    private String out = "";

    @Mixin
    private BriefOptions briefing;

    @Option(names = "--no-reference", description = "Judge without the rows' references.")
    private boolean noReference;

    @Option(names = "--samples", paramLabel = "N", description = "Critiques to draw for each, up to 25. Default: 1.")
    private int samples = 1;

    @Option(
            names = "--style",
            paramLabel = "S",
            description = "The prompts: full for a general model, short for a critic from 'critique train', "
                    + "critiquellm for the released model. Default: full.")
    private String style = "full";

    @Mixin
    private BudgetOptions budget;

    @Mixin
    private LabelOptions labels;

    private final RowTask task;

    RowCommand(RowTask task) {
        this.task = task;
    }

    /** The most calls that a row takes if every reply can be read. */
    abstract int calls(Submission submission, int samples);

    @Override
    protected List<Setting> settings() {
        return task == RowTask.REVISE ? LlmSettings.ALL : LlmSettings.WORKER;
    }

    @Override
    protected final ObjectNode run(Invocation invocation) {
        Brief brief = briefing.brief(style, samples);
        RowFields fields = input.fields();
        JudgedFields judged = labels.ofOwnOutput(fields);
        Spending spending = budget.open(invocation);
        Spent spent = new Spent(spending);
        LlmChoice judge = spending.worker();
        LlmChoice writer = task == RowTask.REVISE ? spending.manager() : judge;
        String job = Json.text(
                List.of(Critiques.VERSION, task, brief, fields, noReference, judge.identity(), writer.identity()));
        Function<Row, Item> read = row -> item(fields, row);
        ObjectNode summary;
        try (Inputs inputs = input.open(invocation)) {
            Destination destination = Destination.of(out, invocation.settings()).protecting(inputs);
            String fingerprint = inputs.fingerprint() + job;
            if (!spending.approve(Item.survey(inputs, read, judge, submission -> calls(submission, samples)))) {
                return spending.report(Json.object());
            }
            try (ResumableWriter rows = destination.resume(fingerprint);
                    Cursor<Item> items = inputs.read(read)) {
                items.skip(rows.done());
                invocation
                        .jobs(Service.CRITIQUE)
                        .each(
                                task.operation(),
                                items,
                                entry -> entry instanceof Entry.Accepted<Item> item
                                        ? new Critiques.Request(
                                                Critiques.VERSION, item.value().submission(), brief, judge, writer)
                                        : null,
                                spending.window(),
                                invocation.progress(),
                                (entry, outcome) -> {
                                    Effort effort = record(entry, outcome, fields, rows, invocation);
                                    invocation
                                            .progress()
                                            .update(task.id(), rows.done(), items.estimatedTotal(), "rows");
                                    spent.add(effort);
                                });
                rows.finish();
                summary = summary(rows, invocation);
            }
        }
        spent.report(summary, invocation);
        if (summary.path("written").asLong() == 0) {
            throw new Failure("No row got a critique; " + out + ".rejected.jsonl has the reasons. "
                    + "Check --style, or try a stronger model.");
        }
        return summary.setAll(review(invocation, judged));
    }

    private Item item(RowFields fields, Row row) {
        Submission submission = Item.part(() -> task.submission(fields, row.tree()));
        return new Item(row, noReference ? submission.withoutReference() : submission);
    }

    private Effort record(
            Entry<Item> entry,
            Outcome<Critiques.Result> outcome,
            RowFields fields,
            ResumableWriter rows,
            Invocation invocation) {
        if (!(entry instanceof Entry.Accepted<Item> item)) {
            rows.reject(((Entry.Refused<Item>) entry).rejection());
            return Effort.NONE;
        }
        if (!(outcome instanceof Outcome.Done<Critiques.Result> done)) {
            rows.reject(
                    new Rejection(entry.file(), entry.line(), ((Outcome.Rejected<Critiques.Result>) outcome).reason()));
            return Effort.NONE;
        }
        Critiques.Result result = done.result();
        Setback.Cause setback = result.setback();
        if (setback != null) {
            rows.reject(new Rejection(entry.file(), entry.line(), setback.reason(), setback.detail()));
            return result.effort();
        }
        Row row = item.value().row();
        if (rows.written() == 0) {
            List<String> replaced =
                    row.names().stream().filter(result.fields()::has).toList();
            if (!replaced.isEmpty()) {
                invocation.say(
                        "In " + out + " these fields of the input are replaced: " + String.join(", ", replaced) + ".");
            }
        }
        String revision = result.fields().path("revision").path("outcome").asText();
        if (!revision.isEmpty()) {
            ObjectNode counts = rows.state().withObjectProperty("revisions");
            counts.put(revision, counts.path(revision).asLong() + 1);
        }
        rows.write(RowTask.completed(row, fields, result));
        return result.effort();
    }

    private ObjectNode summary(ResumableWriter rows, Invocation invocation) {
        invocation.say("Wrote " + Figures.count(rows.written(), "row") + " to " + out
                + (rows.rejected() == 0
                        ? "."
                        : "; " + Figures.count(rows.rejected()) + " rejected, in " + out + ".rejected.jsonl."));
        if (task == RowTask.REVISE) {
            invocation.say("Replaced "
                    + Figures.count(
                            rows.state().path("revisions").path("replaced").asLong(), "response")
                    + " by a revision that graded better.");
        }
        return Json.object()
                .put("read", rows.done())
                .put("written", rows.written())
                .put("rejected", rows.rejected())
                .setAll(rows.state());
    }

    private ObjectNode review(Invocation invocation, JudgedFields judged) {
        try (Inputs written = Inputs.of(List.of(out), invocation.settings(), Progress.NONE)) {
            Review review =
                    Review.of(written, judged, task == RowTask.COMPARE, invocation.settings(), invocation.seed());
            String page = out + ".report.html";
            review.writePage(Destination.of(page, invocation.settings()));
            review.sentences().forEach(invocation::print);
            invocation.say("The report is " + page + ".");
            return Json.object().put("report", page).set("metrics", review.figures());
        } catch (BadInput e) {
            // The critiques are written and paid for; labels of an unknown kind cost only the page.
            invocation.say("There is no report. " + e.getMessage());
            return Json.object();
        }
    }
}
