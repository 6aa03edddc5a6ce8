package dev.assay.methods.criteria;

import dev.assay.methods.pairs.Side;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Picks and weighs criteria by their verdicts on human pairs.
 *
 * @param most how many may vote
 * @param leastAccuracy among the pairs that a criterion answered
 * @param leastCoverage the share of the pairs that it must answer
 * @param copyAgreement a criterion that gives a better one's verdict on this share of the pairs is its near-copy
 */
public record CriterionChoice(int most, double leastAccuracy, double leastCoverage, double copyAgreement) {
    public static final CriterionChoice DEFAULT = new CriterionChoice(20, 0.6, 0.2, 0.95);

    /** Rates every trial, voters first and best first. Those that were not chosen are disabled, with the reason. */
    public List<RatedCriterion> choose(List<Trial> trials, List<Side> answers) {
        // The interval's lower end rewards both being right and answering often.
        List<Trial> ranked = new ArrayList<>(trials);
        ranked.sort(Comparator.comparingDouble(
                trial -> -Evidence.of(trial.verdicts(), answers).interval().low()));
        List<Trial> chosen = new ArrayList<>();
        List<RatedCriterion> rated = new ArrayList<>();
        for (Trial trial : ranked) {
            Evidence evidence = Evidence.of(trial.verdicts(), answers);
            String objection = objection(trial, evidence, chosen);
            if (objection.isEmpty()) {
                chosen.add(trial);
            }
            double weight = Math.max(0, evidence.logOdds());
            rated.add(new RatedCriterion(
                    trial.criterion(), evidence, weight, objection.isEmpty(), objection, trial.history()));
        }
        rated.sort(Comparator.comparing(criterion -> !criterion.enabled()));
        return rated;
    }

    private String objection(Trial trial, Evidence evidence, List<Trial> chosen) {
        if (evidence.answered() < 2 || evidence.coverage() < leastCoverage) {
            return "answers too few pairs";
        }
        if (evidence.accuracy() < leastAccuracy || evidence.right() <= evidence.wrong()) {
            return "not accurate enough";
        }
        for (Trial better : chosen) {
            if (agreement(trial.verdicts(), better.verdicts()) >= copyAgreement) {
                return "a near-copy of " + better.criterion().name();
            }
        }
        return chosen.size() < most ? "" : "not among the best " + most;
    }

    /** Among the pairs that either answered, since two criteria that mostly abstain are not alike for that. */
    private static double agreement(List<Verdict> first, List<Verdict> second) {
        int answered = 0;
        int same = 0;
        for (int pair = 0; pair < first.size(); pair++) {
            if (first.get(pair).sign() != 0 || second.get(pair).sign() != 0) {
                answered++;
                same += first.get(pair) == second.get(pair) ? 1 : 0;
            }
        }
        return (double) same / answered;
    }
}
