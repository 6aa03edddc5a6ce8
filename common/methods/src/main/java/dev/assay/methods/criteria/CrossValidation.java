package dev.assay.methods.criteria;

import dev.assay.methods.pairs.Pair;
import dev.assay.methods.pairs.Side;
import dev.assay.methods.statistics.Accuracy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** Estimates a vote's accuracy on new pairs without a test set. */
public final class CrossValidation {
    private static final int FOLDS = 10;

    private CrossValidation() {}

    /**
     * Judges each pair by criteria whose direction, choice and weight came from other pairs. Pairs that share a text with
     * the judged ones are not learnt from either. The wording of a described criterion stays as it is.
     */
    public static Accuracy of(List<Trial> trials, List<Pair> pairs, CriterionChoice choice, VoteRule rule) {
        double[] leads = new double[pairs.size()];
        for (int fold = 0; fold < Math.min(FOLDS, pairs.size()); fold++) {
            Set<String> heldOut = new HashSet<>();
            for (int pair = fold; pair < pairs.size(); pair += FOLDS) {
                heldOut.add(pairs.get(pair).a());
                heldOut.add(pairs.get(pair).b());
            }
            List<Integer> learnt = IntStream.range(0, pairs.size())
                    .filter(pair -> !heldOut.contains(pairs.get(pair).a())
                            && !heldOut.contains(pairs.get(pair).b()))
                    .boxed()
                    .toList();
            List<Side> answers =
                    learnt.stream().map(pair -> pairs.get(pair).answer()).toList();
            Map<Criterion, Trial> whole = new HashMap<>();
            List<Trial> parts = new ArrayList<>();
            for (Trial trial : trials) {
                Trial turned = MeasuredTrials.turned(
                        trial, Evidence.of(part(trial, learnt).verdicts(), answers));
                whole.put(turned.criterion(), turned);
                parts.add(part(turned, learnt));
            }
            List<RatedCriterion> voters = choice.choose(parts, answers).stream()
                    .filter(RatedCriterion::enabled)
                    .toList();
            for (int pair = fold; pair < pairs.size(); pair += FOLDS) {
                List<Vote> votes = new ArrayList<>();
                for (RatedCriterion voter : voters) {
                    votes.add(voter.vote(
                            Objects.requireNonNull(whole.get(voter.criterion()))
                                    .verdicts()
                                    .get(pair),
                            ""));
                }
                leads[pair] = rule.tally(votes).verdict().sign()
                        * Verdict.of(pairs.get(pair).answer()).sign();
            }
        }
        return Accuracy.ofLeads(leads);
    }

    private static Trial part(Trial trial, List<Integer> pairs) {
        return new Trial(
                trial.criterion(), pairs.stream().map(trial.verdicts()::get).toList());
    }
}
