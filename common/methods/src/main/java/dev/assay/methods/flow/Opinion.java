package dev.assay.methods.flow;

import dev.assay.llm.Usage;
import dev.assay.methods.criteria.RatedCriterion;
import dev.assay.methods.criteria.Verdict;
import dev.assay.methods.criteria.Vote;

/**
 * A worker's verdict under one criterion.
 *
 * @param flipped whether it named the other text when the two changed places
 * @param cut whether it saw only the start of a text
 */
public record Opinion(Verdict verdict, String reason, boolean flipped, boolean cut, Usage usage) {
    public Vote castBy(RatedCriterion voter) {
        return new Vote(voter.name(), verdict, voter.weight(), reason, cut, usage);
    }

    /** The verdict on a pair that follows from a verdict on each of its texts. */
    static Verdict compare(Verdict first, Verdict second) {
        if (first == Verdict.FAILED || second == Verdict.FAILED) {
            return Verdict.FAILED;
        }
        return first.sign() * second.sign() < 0 ? first : Verdict.UNSURE;
    }
}
