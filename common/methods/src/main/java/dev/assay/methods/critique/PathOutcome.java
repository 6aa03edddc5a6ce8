package dev.assay.methods.critique;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one of Eval-Instruct's two paths made of a row.
 *
 * @param certain the gradings, which need no confirmation, and everything that this path dropped
 * @param comparisons lessons that stand only if the other path ends at the same verdict
 * @param verdict that of the reference-free comparison; null where the path did not get that far
 */
public record PathOutcome(
        int path,
        Yield certain,
        List<Candidate> comparisons,
        @Nullable Preference verdict) {

    /** A comparison as it was written, and with the responses exchanged. */
    public record Candidate(Preference verdict, Lesson given, Lesson swapped) {}

    /** Cross validation. The result does not depend on which path is which argument. */
    public static Yield crossValidate(PathOutcome a, PathOutcome b) {
        List<PathOutcome> paths = a.path <= b.path ? List.of(a, b) : List.of(b, a);
        List<Lesson> lessons = new ArrayList<>();
        List<Yield.Drop> drops = new ArrayList<>();
        List<Candidate> candidates = new ArrayList<>();
        for (PathOutcome path : paths) {
            lessons.addAll(path.certain.lessons());
            drops.addAll(path.certain.drops());
            candidates.addAll(path.comparisons);
        }
        if (a.verdict != null && a.verdict == b.verdict) {
            for (Candidate candidate : candidates) {
                if (candidate.verdict == a.verdict) {
                    lessons.addAll(List.of(candidate.given, candidate.swapped));
                } else {
                    drops.add(invalid("the referenced verdict was overturned"));
                }
            }
        } else if (a.verdict != null && b.verdict != null) {
            drops.add(invalid("the paths disagree"));
        } else if (a.verdict != null || b.verdict != null) {
            drops.add(invalid("only one path ended"));
        }
        return new Yield(lessons, drops);
    }

    private static Yield.Drop invalid(String reason) {
        return new Yield.Drop(Yield.Step.CROSS_VALIDATION, reason, "");
    }
}
