package dev.assay.methods.criteria;

import java.util.List;

/** A criterion's verdicts on the human pairs, in their order, and the wordings that it went through. */
public record Trial(Criterion criterion, List<Verdict> verdicts, List<Revision> history) {
    public Trial(Criterion criterion, List<Verdict> verdicts) {
        this(criterion, verdicts, List.of());
    }
}
