package dev.assay.report.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.core.Json;
import dev.assay.report.Page;
import dev.assay.report.run.RunSummary.CriterionResult;
import dev.assay.report.run.RunSummary.Evaluation;
import dev.assay.report.run.RunSummary.Reason;
import dev.assay.report.run.RunSummary.TrainingStep;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Collects what a run did. Give it every {@link #selected} row, then every {@link #scored} row; the rest in any order. */
public final class RunReport {
    private final Map<String, String> facts = new LinkedHashMap<>();
    private final List<String> warnings = new ArrayList<>();
    private final List<Evaluation> evaluations = new ArrayList<>();
    private final List<CriterionResult> criteria = new ArrayList<>();
    private final List<TrainingStep> training = new ArrayList<>();
    private final RejectionTally rejections = new RejectionTally();
    private final CorpusTally corpus;
    private final RowFields fields;
    private @Nullable String llm;

    public RunReport(RowFields fields) {
        this.fields = fields;
        this.corpus = new CorpusTally();
    }

    /** Names the LLM that took part. Without this call the report says that none did. */
    public void llm(String models) {
        llm = models;
    }

    /** A line of "How this run was made", such as the seed or the base model. Never a key. */
    public void fact(String name, Object value) {
        facts.put(name, value.toString());
    }

    /** Shown at the top of the page. */
    public void warning(String sentence) {
        warnings.add(sentence);
    }

    public void evaluation(Evaluation evaluation) {
        evaluations.add(evaluation);
    }

    public void criterion(CriterionResult criterion) {
        criteria.add(criterion);
    }

    public void training(TrainingStep step) {
        training.add(step);
    }

    public void selected(JsonNode row) {
        corpus.selected(fields.read(row));
    }

    public void scored(JsonNode row) {
        corpus.scored(fields.read(row));
    }

    public void rejected(String file, long line, String reason) {
        rejections.add(file + ":" + line, reason);
    }

    /**
     * Writes {@code report.html} and {@code summary.json}.
     *
     * @param explain gives the criteria that moved each of a dozen texts, in the texts' order; called once
     */
    public RunSummary write(Path folder, Function<List<String>, List<List<Reason>>> explain) {
        RunSummary summary = new RunSummary(
                RunSummary.VERSION,
                llm,
                facts,
                warnings,
                evaluations,
                criteria,
                training,
                corpus.finish(explain),
                rejections.finish());
        Page.write(folder.resolve(RunSummary.FILE), Json.text(summary) + "\n");
        RunPage.of(summary).write(folder.resolve("report.html"));
        return summary;
    }
}
