package dev.assay.methods.criteria;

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
    public Optional<Side> answer() {
        return verdict.sign() == 0 ? Optional.empty() : Optional.of(verdict == Verdict.A ? Side.A : Side.B);
    }
}
