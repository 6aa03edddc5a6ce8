package dev.assay.messages.judge;

import dev.assay.methods.criteria.Vote;
import dev.assay.methods.criteria.VoteRule;
import java.util.List;

/**
 * A value of {@link Topic#VOTES}: some of the votes on one pair, under the key of its request.
 *
 * @param total how many votes the pair gets in all, or {@link #OPEN} while an early stop may still change that
 */
public record Ballot(int version, VoteRule rule, List<Vote> votes, int total) {
    public static final int VERSION = 1;
    public static final int OPEN = -1;

    public static Ballot of(VoteRule rule, List<Vote> votes, int total) {
        return new Ballot(VERSION, rule, votes, total);
    }
}
