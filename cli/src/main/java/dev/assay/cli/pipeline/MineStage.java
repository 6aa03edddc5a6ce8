package dev.assay.cli.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.cli.Invocation;
import dev.assay.cli.llm.Flow;
import dev.assay.core.BadInput;
import dev.assay.core.Json;
import dev.assay.files.Destination;
import dev.assay.messages.mining.MineRequest;
import dev.assay.messages.mining.Mined;
import dev.assay.methods.criteria.CriteriaSet;
import dev.assay.methods.criteria.CriterionChoice;
import dev.assay.methods.criteria.VoteRule;
import dev.assay.methods.statistics.Accuracy;
import dev.assay.report.Figures;
import java.util.Locale;
import picocli.CommandLine.Option;

/** Finds the criteria that explain human pairs. */
final class MineStage {
    @Option(
            names = "--max-voters",
            paramLabel = "N",
            description = "Most criteria that vote. Default: ${DEFAULT-VALUE}.")
    private int most = CriterionChoice.DEFAULT.most();

    @Option(
            names = "--min-accuracy",
            paramLabel = "X",
            description = "Least accuracy of a voter, on the pairs that it answers. Default: ${DEFAULT-VALUE}.")
    private double leastAccuracy = CriterionChoice.DEFAULT.leastAccuracy();

    @Option(
            names = "--min-coverage",
            paramLabel = "X",
            description = "Least share of the pairs that a voter answers. Default: ${DEFAULT-VALUE}.")
    private double leastCoverage = CriterionChoice.DEFAULT.leastCoverage();

    @Option(
            names = "--copy-agreement",
            paramLabel = "X",
            description =
                    "A criterion that agrees this often with a better one does not vote. Default: ${DEFAULT-VALUE}.")
    private double copyAgreement = CriterionChoice.DEFAULT.copyAgreement();

    CriterionChoice choice() {
        FlagRules.require(most > 0, "--max-voters", "1 or more", most);
        return new CriterionChoice(
                most,
                FlagRules.share("--min-accuracy", leastAccuracy),
                FlagRules.share("--min-coverage", leastCoverage),
                FlagRules.share("--copy-agreement", copyAgreement));
    }

    Mined mine(Invocation invocation, Flow flow, MineRequest.Examples examples, VoteRule vote, Destination out) {
        Mined mined = flow.mine(examples, choice(), vote);
        CriteriaSet criteria = mined.criteria();
        if (criteria.voters().isEmpty()) {
            throw new BadInput("None of the " + criteria.criteria().size() + " criteria explains these pairs. "
                    + "Label more pairs, lower --min-accuracy or --min-coverage, "
                    + "or let an LLM propose criteria with --llm-url and --llm-model.");
        }
        out.writeWhole(Json.pretty(criteria).getBytes(UTF_8));
        invocation.say(String.format(
                Locale.ROOT,
                "Chose %d of %d criteria from %s: %s. Cross-validated, their vote has an accuracy of %s; the longer text has %.3f.",
                criteria.voters().size(),
                criteria.criteria().size(),
                Figures.count(criteria.pairs(), "pair"),
                out,
                Wording.of(mined.crossValidated()),
                Accuracy.ofLength(examples.pairs()).value()));
        if (criteria.llm().isEmpty()) {
            invocation.say(
                    "No LLM took part, so all criteria are measured ones: they see a text's form, not its sense.");
        }
        return mined;
    }
}
