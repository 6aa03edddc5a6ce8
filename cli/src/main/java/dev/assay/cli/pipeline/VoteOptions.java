package dev.assay.cli.pipeline;

import static java.util.Objects.requireNonNullElse;

import dev.assay.methods.criteria.VoteRule;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How verdicts become a label. Mining stores the rule with the criteria, and these flags replace a stored one. */
final class VoteOptions {
    @Option(
            names = "--vote",
            paramLabel = "RULE",
            description = "weighted (by each criterion's record; the default) or majority (one vote each).")
    private @Nullable String method;

    @Option(
            names = "--vote-threshold",
            paramLabel = "X",
            description = "A margin at or below this gives no label. Default: 0.")
    private @Nullable Double threshold;

    VoteRule over(VoteRule stored) {
        VoteRule.Method chosen = stored.method();
        if (method != null) {
            FlagRules.require(method.matches("(?i)weighted|majority"), "--vote", "weighted or majority", method);
            chosen = VoteRule.Method.valueOf(method.toUpperCase(Locale.ROOT));
        }
        double margin = requireNonNullElse(threshold, stored.threshold());
        FlagRules.require(margin >= 0 && Double.isFinite(margin), "--vote-threshold", "0 or more", margin);
        return new VoteRule(chosen, margin);
    }
}
