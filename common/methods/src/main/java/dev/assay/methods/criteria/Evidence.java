package dev.assay.methods.criteria;

import dev.assay.methods.pairs.Side;
import dev.assay.methods.statistics.Interval;
import java.util.List;

/** How a judge's verdicts compare with people's answers. */
public record Evidence(int right, int wrong, int unsure, int failed) {
    public static final Evidence NONE = new Evidence(0, 0, 0, 0);

    public static Evidence of(List<Verdict> verdicts, List<Side> answers) {
        int right = 0;
        int wrong = 0;
        int unsure = 0;
        for (int pair = 0; pair < answers.size(); pair++) {
            Verdict verdict = verdicts.get(pair);
            right += verdict == Verdict.of(answers.get(pair)) ? 1 : 0;
            wrong += verdict == Verdict.of(answers.get(pair).other()) ? 1 : 0;
            unsure += verdict == Verdict.UNSURE ? 1 : 0;
        }
        return new Evidence(right, wrong, unsure, answers.size() - right - wrong - unsure);
    }

    public int answered() {
        return right + wrong;
    }

    public int pairs() {
        return right + wrong + unsure + failed;
    }

    /** Among the answered pairs; 0 when there are none. */
    public double accuracy() {
        return answered() == 0 ? 0 : (double) right / answered();
    }

    public Interval interval() {
        return Interval.wilson(right, answered());
    }

    public double coverage() {
        return pairs() == 0 ? 0 : (double) answered() / pairs();
    }

    /** The log-odds of being right, pulled towards even so that a few lucky answers weigh little. */
    public double logOdds() {
        return Math.log((right + 2.0) / (wrong + 2.0));
    }
}
