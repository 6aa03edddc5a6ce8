package dev.assay.methods.critique.metrics;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.assay.methods.critique.Preference;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that is measured of a file of comparisons.
 *
 * @param verdicts how many pairs went to the first response, to the second, and to a tie
 * @param positionBias the share of decisive single verdicts that chose the response shown first; 0.5 is fair
 * @param lengthBias the share of decisive verdicts that chose the longer response
 * @param lengthBaseline the agreement of "the longer response wins"
 */
public record ComparisonStudy(
        @JsonUnwrapped ComparisonMetrics metrics,
        Map<String, ComparisonMetrics> categories,
        List<Long> verdicts,
        List<Standing> ranking,
        Estimate positionBias,
        Estimate lengthBias,
        Estimate humanLengthBias,
        Estimate lengthBaseline) {
    /** {@code lost} counts the pairs with no row because neither order could be read. */
    public static ComparisonStudy of(List<Compared> rows, int lost, long seed) {
        Map<String, ComparisonMetrics> categories = new LinkedHashMap<>();
        Groups.of(rows, Compared::category)
                .forEach((name, group) -> categories.put(name, ComparisonMetrics.of(group, 0, seed)));
        boolean hasLengths = rows.stream().anyMatch(row -> row.longer() != Preference.TIE);
        List<Compared> labelled =
                rows.stream().filter(row -> hasLengths && row.label() != null).toList();
        return new ComparisonStudy(
                ComparisonMetrics.of(rows, lost, seed),
                categories,
                Stream.of(Preference.values())
                        .map(side -> rows.stream()
                                .filter(row -> row.verdict() == side)
                                .count())
                        .toList(),
                Standing.rank(rows.stream().flatMap(ComparisonStudy::results).toList(), seed),
                positionBias(rows, seed),
                favoursLonger(rows, Compared::verdict, seed),
                favoursLonger(rows, Compared::label, seed),
                ComparisonMetrics.share(labelled, row -> row.label() == row.longer(), seed));
    }

    private static Stream<Graded> results(Compared row) {
        Preference verdict = row.verdict();
        Preference label = row.label();
        if (verdict == null) {
            return Stream.empty();
        }
        return Stream.of(
                new Graded(
                        row.question(),
                        row.firstModel(),
                        null,
                        points(verdict),
                        label == null ? null : points(label),
                        0),
                new Graded(
                        row.question(),
                        row.secondModel(),
                        null,
                        1 - points(verdict),
                        label == null ? null : 1 - points(label),
                        0));
    }

    private static double points(Preference preference) {
        return switch (preference) {
            case FIRST -> 1;
            case SECOND -> 0;
            case TIE -> 0.5;
        };
    }

    private static Estimate positionBias(List<Compared> all, long seed) {
        List<Compared> rows = all.stream().filter(Compared::bothOrders).toList();
        return new Bootstrap(rows, Compared::question, seed)
                .estimate(weights -> {
                    double shownFirst = 0;
                    double decisive = 0;
                    for (int i = 0; i < rows.size(); i++) {
                        Compared row = rows.get(i);
                        double weight = weights.applyAsInt(i);
                        shownFirst += weight
                                * (one(row.forward() == Preference.FIRST) + one(row.backward() == Preference.SECOND));
                        decisive += weight * (one(decides(row.forward())) + one(decides(row.backward())));
                    }
                    return new double[] {shownFirst / decisive};
                })
                .get(0);
    }

    private static Estimate favoursLonger(
            List<Compared> rows, Function<Compared, @Nullable Preference> choice, long seed) {
        List<Compared> decided = rows.stream()
                .filter(row -> decides(row.longer()) && decides(choice.apply(row)))
                .toList();
        return ComparisonMetrics.share(decided, row -> choice.apply(row) == row.longer(), seed);
    }

    private static boolean decides(@Nullable Preference preference) {
        return preference != null && preference != Preference.TIE;
    }

    private static int one(boolean holds) {
        return holds ? 1 : 0;
    }
}
