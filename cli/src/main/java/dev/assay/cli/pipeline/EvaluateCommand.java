package dev.assay.cli.pipeline;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.cli.AssayCommand;
import dev.assay.cli.Invocation;
import dev.assay.cli.llm.Flow;
import dev.assay.cli.llm.FlowOptions;
import dev.assay.core.BadInput;
import dev.assay.core.Json;
import dev.assay.core.Setting;
import dev.assay.files.Inputs;
import dev.assay.methods.criteria.CriteriaSet;
import dev.assay.methods.criteria.VoteRule;
import dev.assay.scorer.engine.EngineSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code assay evaluate}. */
@Command(
        name = "evaluate",
        description = "Measure how often a scorer, or the criteria's vote, picks the better text.",
        footer = "%nExample:%n  assay evaluate --pairs test.json --model out/model")
public final class EvaluateCommand extends AssayCommand {
    @Option(
            names = "--pairs",
            required = true,
            paramLabel = "FILE",
            description = "Labelled pairs or texts that were not learnt from.")
    private String pairs = "";

    @Option(names = "--model", paramLabel = "DIR", description = "The output of 'assay train' or 'assay calibrate'.")
    private @Nullable Path model;

    @Option(names = "--criteria", paramLabel = "FILE", description = "The output of 'assay mine'.")
    private @Nullable Path criteriaFile;

    @Option(
            names = "--ablations",
            paramLabel = "FILE",
            description =
                    "Mine from these pairs with an LLM, leaving out one part of the flow at a time, and compare the results.")
    private @Nullable String ablations;

    @Mixin
    private VoteOptions vote;

    @Mixin
    private FlowOptions llm;

    @Override
    protected List<Setting> settings() {
        return Stream.concat(FlowOptions.settings().stream(), EngineSettings.ALL.stream())
                .toList();
    }

    @Override
    protected ObjectNode run(Invocation invocation) {
        if (Stream.of(model, criteriaFile, ablations).filter(Objects::nonNull).count() != 1) {
            throw new BadInput("Give either --model or --criteria to evaluate, or --ablations.");
        }
        HumanPairs human = read(pairs, invocation);
        if (ablations != null) {
            Flow flow = llm.open(invocation);
            return flow.report(new Ablations(invocation, flow, read(ablations, invocation), human)
                    .run(vote.over(VoteRule.WEIGHTED)));
        }
        if (model != null) {
            return summary(invocation, "The scorer", Evaluation.ofModel(invocation, model, human.pairs()), human);
        }
        CriteriaSet criteria = CriteriaFile.read(requireNonNull(criteriaFile), vote);
        Flow flow = llm.open(invocation);
        if (!flow.approve(null, criteria, human.pairs().size(), human.meanChars())) {
            return flow.report(Json.object());
        }
        Evaluation evaluation = Evaluation.ofCriteria(flow, criteria, human.pairs(), invocation.progress());
        return flow.report(summary(invocation, "The criteria's vote", evaluation, human));
    }

    private static HumanPairs read(String name, Invocation invocation) {
        try (Inputs inputs = Inputs.of(List.of(name), invocation.settings(), invocation.progress())) {
            return HumanPairs.read(inputs, invocation.seed(), invocation.progress());
        }
    }

    private static ObjectNode summary(Invocation invocation, String judge, Evaluation evaluation, HumanPairs human) {
        invocation.print(evaluation.sentence(judge));
        return Json.object()
                .put("read", human.rows())
                .put("written", 0)
                .put("rejected", 0)
                .setAll(evaluation.json());
    }
}
