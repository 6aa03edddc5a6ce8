package dev.assay.methods.flow;

import dev.assay.methods.criteria.CriteriaSet;
import dev.assay.methods.criteria.Criterion;
import dev.assay.methods.criteria.RatedCriterion;
import dev.assay.methods.criteria.VoteRule;
import java.util.List;
import java.util.stream.Collectors;

/** The judges that the paper sets the flow against. */
public final class Baselines {
    private Baselines() {}

    /** The worker is asked which text is better, with no criteria. */
    public static CriteriaSet vanilla(Prompts prompts) {
        return alone(prompts, prompts.phrase("vanilla"));
    }

    /** All of a set's described voters stand in one prompt. */
    public static CriteriaSet withoutVoting(CriteriaSet criteria, Prompts prompts) {
        return alone(
                prompts,
                criteria.describedVoters().stream()
                        .map(voter ->
                                "\n- " + voter.name() + ": " + voter.criterion().description())
                        .collect(Collectors.joining("", prompts.phrase("together"), "")));
    }

    private static CriteriaSet alone(Prompts prompts, String description) {
        Criterion overall = new Criterion.Described(prompts.phrase("overall"), description);
        return CriteriaSet.of(0, "", VoteRule.MAJORITY, List.of(RatedCriterion.untried(overall)));
    }
}
