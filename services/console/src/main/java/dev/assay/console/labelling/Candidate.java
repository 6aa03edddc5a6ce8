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

    /** From 0, where the measured voters cancel out, to 1, where all of them choose one side. */
    double consensus(List<RatedCriterion> voters) {
        double lead = 0;
        double weight = 0;
        for (RatedCriterion voter : voters) {
            if (voter.criterion() instanceof Criterion.Measured measured) {
                lead += voter.weight() * measured.judge(a, b).sign();
                weight += voter.weight();
            }
        }
        return weight == 0 ? 0 : Math.abs(lead) / weight;
    }
}
