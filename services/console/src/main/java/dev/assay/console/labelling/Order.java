package dev.assay.console.labelling;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.assay.methods.criteria.RatedCriterion;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** How the next pair to learn from is picked. */
public enum Order {
    /** Varied pairs first, then those on which the criteria disagree. */
    @JsonProperty("chosen")
    CHOSEN,
    @JsonProperty("random")
    RANDOM;

    static final int VARIED = 10;
    /** Choosing among a few keeps the freaks of a large sample from filling every question. */
    private static final int SHORTLIST = 20;

    /**
     * The pair to ask next.
     *
     * @param open the pairs not yet asked, in random order; not empty
     * @param asked those that were; the first ten are enough
     * @param voters gives the criteria that vote now
     */
    public Candidate pick(List<Candidate> open, List<Candidate> asked, Supplier<List<RatedCriterion>> voters) {
        if (this == RANDOM) {
            return open.get(0);
        }
        List<Candidate> shortlist = open.subList(0, Math.min(open.size(), SHORTLIST));
        if (asked.size() < VARIED) {
            List<int[]> seen = asked.stream().map(Candidate::differences).toList();
            return Collections.max(shortlist, Comparator.comparingInt(pair -> novelty(pair.differences(), seen)));
        }
        List<RatedCriterion> current = voters.get();
        return Collections.max(shortlist, Comparator.comparingDouble(pair -> pair.dispute(current)));
    }

    /** In how many measures the texts differ, less what the most similar earlier pair has already shown. */
    private static int novelty(int[] pair, List<int[]> seen) {
        return overlap(pair, pair)
                - seen.stream().mapToInt(other -> overlap(pair, other)).max().orElse(0);
    }

    /** The same whichever way round either pair is shown. */
    private static int overlap(int[] first, int[] second) {
        return Math.abs(
                IntStream.range(0, first.length).map(i -> first[i] * second[i]).sum());
    }
}
