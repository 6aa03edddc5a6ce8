package dev.assay.methods.criteria;

import dev.assay.llm.Usage;
import dev.assay.methods.pairs.Side;
import java.util.List;
import java.util.Optional;

/**
 * The result of a vote on one pair.
 *
 * @param verdict A or B; unsure where the vote gave no label; failed where it gave none and every judge failed
 * @param margin A's lead over B, in weight or in votes
 * @param votes those that were asked for, which after an early stop are not all
 */
public record Tally(Verdict verdict, double margin, List<Vote> votes) {
    public Usage usage() {
        return votes.stream().map(Vote::usage).reduce(Usage.NONE, Usage::plus);
    }

    /** Whether any judge saw only the start of a text. */
    public boolean cut() {
        return votes.stream().anyMatch(Vote::cut);
    }

    public Optional<Side> answer() {
        return verdict.sign() == 0 ? Optional.empty() : Optional.of(verdict == Verdict.A ? Side.A : Side.B);
    }
}
