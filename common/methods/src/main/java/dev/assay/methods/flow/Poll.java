package dev.assay.methods.flow;

import dev.assay.methods.criteria.CriteriaSet;
import dev.assay.methods.criteria.Criterion;
import dev.assay.methods.criteria.RatedCriterion;
import dev.assay.methods.criteria.Tally;
import dev.assay.methods.criteria.Verdict;
import dev.assay.methods.criteria.Vote;
import dev.assay.methods.criteria.VoteRule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** Asks described criteria for their votes on one pair, the weightiest first. */
public final class Poll {
    private final Panel panel;
    private final boolean earlyStop;

    /** With {@code earlyStop}, criteria that cannot change the label are not asked. */
    public Poll(Panel panel, boolean earlyStop) {
        this.panel = panel;
        this.earlyStop = earlyStop;
    }

    /** The vote of all the set's criteria. Measured ones have no say on a single text. */
    public Tally tally(CriteriaSet criteria, Texts texts) throws InterruptedException {
        List<Vote> measured = texts.single() ? List.of() : criteria.measuredVotes(texts.a(), texts.b());
        List<Vote> votes = new ArrayList<>(measured);
        ask(criteria, texts, measured, votes::add);
        return criteria.vote().tally(votes);
    }

    /** Hands over the described criteria's votes as they arrive; {@code given} are those already cast. */
    public void ask(CriteriaSet criteria, Texts texts, List<Vote> given, Consumer<Vote> votes)
            throws InterruptedException {
        List<Vote> cast = new ArrayList<>(given);
        List<RatedCriterion> open = criteria.describedVoters().stream()
                .sorted(Comparator.comparingDouble(voter -> -voter.weight()))
                .toList();
        while (!open.isEmpty() && !(earlyStop && criteria.vote().settled(cast, open))) {
            List<RatedCriterion> wave = open.subList(0, earlyStop ? needed(criteria.vote(), cast, open) : open.size());
            List<Opinion> opinions = panel.judge(wave.stream()
                    .map(voter -> new Panel.Question((Criterion.Described) voter.criterion(), texts))
                    .toList());
            for (int i = 0; i < wave.size(); i++) {
                Vote vote = opinions.get(i).castBy(wave.get(i));
                cast.add(vote);
                votes.accept(vote);
            }
            open = open.subList(wave.size(), open.size());
        }
    }

    /** The fewest criteria that could settle the vote. They are needed whatever they say, so they are asked at once. */
    private static int needed(VoteRule rule, List<Vote> cast, List<RatedCriterion> open) {
        for (int size = 1; size < open.size(); size++) {
            for (Verdict unanimous : List.of(Verdict.A, Verdict.B, Verdict.UNSURE)) {
                List<Vote> imagined = new ArrayList<>(cast);
                open.subList(0, size).forEach(voter -> imagined.add(voter.vote(unanimous, "")));
                if (rule.settled(imagined, open.subList(size, open.size()))) {
                    return size;
                }
            }
        }
        return open.size();
    }
}
