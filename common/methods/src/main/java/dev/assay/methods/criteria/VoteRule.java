package dev.assay.methods.criteria;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.assay.core.BadInput;
import java.util.List;

/** How verdicts become a label. A margin at or below {@code threshold} gives none. */
public record VoteRule(Method method, double threshold) {
    public static final VoteRule WEIGHTED = new VoteRule(Method.WEIGHTED, 0);
    public static final VoteRule MAJORITY = new VoteRule(Method.MAJORITY, 0);

    /** Sums of weights that are equal on paper may differ by rounding. */
    private static final double ROUNDING = 1e-9;

    public enum Method {
        @JsonProperty("weighted")
        WEIGHTED,
        /** One criterion, one vote, as in the paper. */
        @JsonProperty("majority")
        MAJORITY
    }

    public VoteRule {
        if (method == null || !(threshold >= 0 && Double.isFinite(threshold))) {
            throw new BadInput("The vote needs a method (weighted or majority) and a threshold of 0 or more.");
        }
    }

    public Tally tally(List<Vote> votes) {
        double margin = margin(votes);
        boolean failed = !votes.isEmpty() && votes.stream().allMatch(vote -> vote.verdict() == Verdict.FAILED);
        return new Tally(failed ? Verdict.FAILED : label(margin), margin, List.copyOf(votes));
    }

    /** Whether the label stays the same whatever the criteria that have not yet voted say. */
    public boolean settled(List<Vote> cast, List<RatedCriterion> remaining) {
        double margin = margin(cast);
        double open = remaining.stream()
                .mapToDouble(criterion -> say(criterion.weight()))
                .sum();
        return label(margin - open) == label(margin + open);
    }

    private double margin(List<Vote> votes) {
        return votes.stream()
                .mapToDouble(vote -> vote.verdict().sign() * say(vote.weight()))
                .sum();
    }

    private double say(double weight) {
        return method == Method.MAJORITY ? 1 : weight;
    }

    private Verdict label(double margin) {
        if (Math.abs(margin) <= threshold + ROUNDING) {
            return Verdict.UNSURE;
        }
        return margin > 0 ? Verdict.A : Verdict.B;
    }
}
