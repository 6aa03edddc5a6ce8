package dev.assay.methods.flow;

import dev.assay.methods.criteria.Criterion;
import dev.assay.methods.criteria.Evidence;
import dev.assay.methods.criteria.Revision;
import java.util.List;
import java.util.stream.Stream;

/**
 * A criterion in the running: its best wording so far, what the workers made of that, and every wording tried.
 *
 * @param objection why it left the running, or empty
 */
record Candidate(Criterion.Described criterion, List<Opinion> opinions, List<Revision> history, String objection) {
    /** One lucky answer among many abstentions is no evidence. */
    private static final double LEAST_COVERAGE = 0.2;

    static Candidate untried(Criterion.Described criterion, List<Opinion> opinions) {
        return new Candidate(criterion, opinions, List.of(), "");
    }

    boolean running() {
        return objection.isEmpty();
    }

    Evidence on(List<Case> cases) {
        return Evidence.of(
                cases.stream()
                        .map(judged -> opinions.get(judged.number()).verdict())
                        .toList(),
                cases.stream().map(Case::answer).toList());
    }

    /** The accuracy, or 0 if it answered too few cases for that to mean anything. */
    double merit(List<Case> cases) {
        Evidence evidence = on(cases);
        return evidence.answered() < 2 || evidence.coverage() < LEAST_COVERAGE ? 0 : evidence.accuracy();
    }

    /** The paper ranks by accuracy; otherwise the interval's lower end also rewards answering often. */
    double rank(List<Case> cases, boolean pure) {
        return pure ? merit(cases) : on(cases).interval().low();
    }

    /** Right answers less wrong ones. Unlike accuracy, it cannot be raised by abstaining on all but easy cases. */
    int lead(List<Case> cases) {
        Evidence evidence = on(cases);
        return evidence.right() - evidence.wrong();
    }

    /** This wording's entry in a history. {@code written} is the tokens that the manager spent on it. */
    Revision revision(int round, String outcome, List<Case> cases, List<Revision.Case> lessons, long written) {
        Evidence evidence = on(cases);
        return new Revision(
                round,
                criterion.description(),
                evidence.accuracy(),
                evidence.coverage(),
                outcome,
                lessons,
                (double) opinions.stream().filter(Opinion::flipped).count() / opinions.size(),
                written
                        + opinions.stream()
                                .mapToLong(opinion -> opinion.usage().tokens())
                                .sum());
    }

    Candidate after(List<Revision> earlier, Revision latest) {
        return new Candidate(
                criterion,
                opinions,
                Stream.concat(earlier.stream(), Stream.of(latest)).toList(),
                objection);
    }

    /** Its reasons are let go, since nobody will reflect on them. */
    Candidate out(String reason) {
        return new Candidate(
                criterion,
                opinions.stream()
                        .map(kept -> new Opinion(kept.verdict(), "", kept.flipped(), kept.cut(), kept.usage()))
                        .toList(),
                history,
                reason);
    }
}
