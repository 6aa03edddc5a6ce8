package dev.assay.cli.pipeline;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.cli.AssayCommand;
import dev.assay.cli.Invocation;
import dev.assay.cli.llm.Flow;
import dev.assay.cli.llm.FlowOptions;
import dev.assay.core.Json;
import dev.assay.core.Setting;
import dev.assay.files.Destination;
import dev.assay.files.Inputs;
import dev.assay.messages.mining.MineRequest;
import dev.assay.messages.mining.Mined;
import dev.assay.methods.criteria.Criterion;
import dev.assay.methods.criteria.RatedCriterion;
import dev.assay.methods.criteria.VoteRule;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code assay mine}. */
@Command(
        name = "mine",
        description = "Find the criteria that explain your labelled pairs.",
        footer = "%nExample:%n  assay mine --pairs examples/pairs.json --out criteria.json")
public final class MineCommand extends AssayCommand {
    @Option(
            names = "--pairs",
            required = true,
            paramLabel = "FILE",
            description = "About 30 pairs {A, B, answer}, or texts {text, label}.")
    private String pairs = "";

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "Where the criteria go, as JSON.")
    private String out = "";

    @Mixin
    private MineStage stage;

    @Mixin
    private VoteOptions vote;

    @Mixin
    private FlowOptions llm;

    @Override
    protected List<Setting> settings() {
        return FlowOptions.settings();
    }

    @Override
    protected ObjectNode run(Invocation invocation) {
        stage.choice();
        VoteRule rule = vote.over(VoteRule.WEIGHTED);
        try (Inputs inputs = Inputs.of(List.of(pairs), invocation.settings(), invocation.progress())) {
            Destination destination = Destination.of(out, invocation.settings()).protecting(inputs);
            HumanPairs human = HumanPairs.read(inputs, invocation.seed(), invocation.progress());
            MineRequest.Examples examples = human.toMine(invocation.progress());
            Flow flow = llm.open(invocation);
            if (!flow.approve(examples, null, 0, human.meanChars())) {
                return flow.report(Json.object());
            }
            Mined mined = stage.mine(invocation, flow, examples, rule, destination);
            List<RatedCriterion> voters = mined.criteria().voters();
            if (!mined.criteria().describedVoters().isEmpty()) {
                invocation.say(Flow.FLATTERING);
            }
            invocation.print(table(voters));
            ObjectNode summary = Json.object()
                    .put("read", human.rows())
                    .put("written", voters.size())
                    .put("rejected", 0)
                    .put("pairs", human.pairs().size())
                    .put("tried", mined.criteria().criteria().size());
            summary.set(
                    "cross_validation",
                    Evaluation.of(mined.crossValidated(), human.pairs()).json());
            return flow.report(summary);
        }
    }

    private static String table(List<RatedCriterion> voters) {
        StringJoiner lines = new StringJoiner("\n").add("accuracy  coverage  weight  criterion");
        for (RatedCriterion voter : voters) {
            lines.add(String.format(
                    Locale.ROOT,
                    "%8.2f  %8.2f  %6.2f  %s",
                    voter.evidence().accuracy(),
                    voter.evidence().coverage(),
                    voter.weight(),
                    voter.criterion() instanceof Criterion.Measured measured
                            ? voter.name() + ": " + measured.measure().phrase(measured.higher())
                            : voter.name().replaceAll("\\p{Cc}", " ")));
        }
        return lines.toString();
    }
}
