package dev.assay.judge;

import dev.assay.messages.judge.Ballot;
import dev.assay.methods.criteria.Verdict;
import dev.assay.methods.criteria.Vote;
import dev.assay.runtime.Gathering;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.streams.Topology;
import org.jspecify.annotations.Nullable;

/**
 * Tallies ballots. They are keyed by their request, so nothing is repartitioned. The store holds only the pairs whose
 * votes are still arriving; a pair with measured votes alone never touches it.
 */
final class VoteTopology {
    static final String OPEN_TALLIES = "open-tallies";

    private VoteTopology() {}

    static Topology build(String votes, String replies) {
        return new Gathering<>("ballot", OPEN_TALLIES, Ballot.class, VoteTopology::merge, VoteTopology::tally)
                .topology(votes, replies);
    }

    private static Optional<?> tally(Ballot ballot) {
        return ballot.total() == Ballot.OPEN || ballot.votes().size() < ballot.total()
                ? Optional.empty()
                : Optional.of(ballot.rule().tally(ballot.votes()));
    }

    /** A criterion has one vote, however often it is delivered; only a failure gives way to a later verdict. */
    private static Ballot merge(@Nullable Ballot earlier, Ballot later) {
        Map<String, Vote> votes = new LinkedHashMap<>();
        for (Ballot ballot : earlier == null ? List.of(later) : List.of(earlier, later)) {
            for (Vote vote : ballot.votes()) {
                Objects.requireNonNull(vote.verdict(), "a vote has no verdict");
                votes.merge(
                        vote.criterion(), vote, (first, second) -> first.verdict() == Verdict.FAILED ? second : first);
            }
        }
        int total = earlier == null || later.total() != Ballot.OPEN ? later.total() : earlier.total();
        return Ballot.of(Objects.requireNonNull(later.rule(), "it has no rule"), List.copyOf(votes.values()), total);
    }
}
