package dev.assay.cli.pipeline;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.cli.AssayCommand;
import dev.assay.cli.Invocation;
import dev.assay.cli.llm.Flow;
import dev.assay.cli.llm.FlowOptions;
import dev.assay.core.BadInput;
import dev.assay.core.Json;
import dev.assay.core.Setting;
import dev.assay.files.Cursor;
import dev.assay.files.Destination;
import dev.assay.files.Entry;
import dev.assay.files.Example;
import dev.assay.files.Inputs;
import dev.assay.files.ResumableWriter;
import dev.assay.methods.criteria.CriteriaSet;
import dev.assay.methods.statistics.Moments;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code assay annotate}. */
@Command(
        name = "annotate",
        description = "Label pairs by the criteria's vote.",
        footer =
                "%nExample:%n  assay annotate --criteria criteria.json --corpus examples/documents.jsonl --out annotated.jsonl")
public final class AnnotateCommand extends AssayCommand {
    @Option(names = "--criteria", required = true, paramLabel = "FILE", description = "The output of 'assay mine'.")
    private Path criteriaFile = Path.of("");

    @Option(
            names = "--corpus",
            arity = "1..*",
            paramLabel = "PATH",
            description = "Documents to draw pairs from: files, folders or patterns.")
    private List<String> corpus = new ArrayList<>();

    @Option(names = "--pairs", paramLabel = "FILE", description = "Pairs {A, B} to label, instead of a corpus.")
    private @Nullable String pairs;

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "Where the labelled rows go.")
    private String out = "";

    @Mixin
    private FieldOptions fields;

    @Mixin
    private AnnotateStage stage;

    @Mixin
    private VoteOptions vote;

    @Mixin
    private FlowOptions llm;

    @Override
    protected List<Setting> settings() {
        return FlowOptions.judgingSettings();
    }

    @Override
    protected ObjectNode run(Invocation invocation) throws IOException {
        if (corpus.isEmpty() == (pairs == null)) {
            throw new BadInput("Give either --corpus, to draw pairs from documents, or --pairs, to label your own.");
        }
        CriteriaSet criteria = CriteriaFile.read(criteriaFile, vote);
        CriteriaFile.protect(criteriaFile, out);
        Flow flow = llm.open(invocation);
        List<String> names = pairs == null ? corpus : List.of(pairs);
        try (Inputs inputs = Inputs.of(names, invocation.settings(), invocation.progress())) {
            Destination destination = Destination.of(out, invocation.settings()).protecting(inputs);
            AnnotateStage.Preview preview = pairs == null ? stage.preview(inputs, fields.fields()) : preview(inputs);
            if (!flow.approve(null, criteria, preview.pairs(), preview.meanChars())) {
                return flow.report(Json.object());
            }
            Annotation.Result result = pairs == null
                    ? stage.annotate(invocation, flow, criteria, inputs, fields.fields(), destination, true)
                    : annotateGiven(invocation, flow, criteria, inputs, destination, preview.pairs());
            invocation.say(AnnotateStage.sentence(result, destination));
            return flow.report((ObjectNode) Json.tree(result));
        }
    }

    /** Counts the rows, since an LLM's cost depends on them. */
    private static AnnotateStage.Preview preview(Inputs inputs) {
        Moments lengths = new Moments();
        List<Entry<Example>> firstRefused = new ArrayList<>();
        try (Cursor<Example> examples = inputs.rereadable().examples()) {
            examples.forEachRemaining(entry -> {
                if (entry instanceof Entry.Accepted<Example> accepted) {
                    lengths.add(
                            accepted.value() instanceof Example.Comparison pair
                                    ? (pair.a().length() + pair.b().length()) / 2.0
                                    : ((Example.Single) accepted.value()).text().length());
                } else if (firstRefused.isEmpty()) {
                    firstRefused.add(entry);
                }
            });
        }
        if (lengths.count() == 0) {
            firstRefused.forEach(Entry::orStop);
            throw new BadInput(inputs + " holds no rows. Give pairs with the fields A and B.");
        }
        return new AnnotateStage.Preview(lengths.count(), Math.round(lengths.mean()));
    }

    private static Annotation.Result annotateGiven(
            Invocation invocation, Flow flow, CriteriaSet criteria, Inputs inputs, Destination to, long usable) {
        try (ResumableWriter writer = to.resume(AnnotateStage.votes(flow, criteria) + inputs.fingerprint());
                Cursor<Example> examples = inputs.examples()) {
            examples.skip(writer.done());
            Annotation annotation = new Annotation(flow, criteria, writer, invocation.progress());
            annotation.judge(examples, writer.done(), () -> Math.max(usable, examples.read()));
            return annotation.finish(examples.read());
        }
    }
}
