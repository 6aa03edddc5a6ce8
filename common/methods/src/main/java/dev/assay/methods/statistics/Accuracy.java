package dev.assay.methods.statistics;

import dev.assay.methods.pairs.Pair;
import java.util.Arrays;
import java.util.List;

/** How often a judge chose the better text, over all pairs. A pair on which it chose neither counts as half. */
public record Accuracy(int pairs, int right, int undecided) {
    /** From each pair's lead of the better text over the worse, in score or in votes. */
    public static Accuracy ofLeads(double... leads) {
        return new Accuracy(
                leads.length,
                (int) Arrays.stream(leads).filter(lead -> lead > 0).count(),
                (int) Arrays.stream(leads).filter(lead -> lead == 0).count());
    }

    /** Of the rule "the longer text wins". */
    public static Accuracy ofLength(List<Pair> pairs) {
        return ofLeads(pairs.stream()
                .mapToDouble(pair -> length(pair.better()) - length(pair.worse()))
                .toArray());
    }

    public double value() {
        return pairs == 0 ? 0 : (right + undecided / 2.0) / pairs;
    }

    public Interval interval() {
        return Interval.wilson(right + undecided / 2.0, pairs);
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }
}
