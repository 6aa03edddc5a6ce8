package dev.assay.console.labelling;

import dev.assay.methods.criteria.Criterion;
import dev.assay.methods.criteria.RatedCriterion;
import dev.assay.methods.measures.Measure;
import dev.assay.methods.measures.Measures;
import java.util.Arrays;
import java.util.List;

/** A question that could be asked, with the measured values of its two texts. */
public record Candidate(Question question, double[] a, double[] b) {
    public static Candidate of(Question question) {
        return new Candidate(
                question,
                Measures.of(question.a().content()),
                Measures.of(question.b().content()));
    }

    /** For each measure, which text has more of it: 1, -1, or 0 where they are alike. */
    int[] differences() {
        return Arrays.stream(Measure.values())
                .mapToInt(measure ->
                        new Criterion.Measured(measure, true).judge(a, b).sign())
                .toArray();
    }

    /**
     * The weight of the measured voters that take a side, with the losing side's counted twice. A close vote alone would
     * favour pairs on which all abstain, and those teach nothing.
     */
    double dispute(List<RatedCriterion> voters) {
        double forA = 0;
        double forB = 0;
        for (RatedCriterion voter : voters) {
            if (voter.criterion() instanceof Criterion.Measured measured) {
                int side = measured.judge(a, b).sign();
                forA += side > 0 ? voter.weight() : 0;
                forB += side < 0 ? voter.weight() : 0;
            }
        }
        return forA + forB + Math.min(forA, forB);
    }
}
