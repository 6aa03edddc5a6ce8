package dev.assay.console.labelling;

import dev.assay.methods.statistics.Accuracy;
import dev.assay.methods.statistics.Interval;
import dev.assay.report.run.RunSummary.Share;
import org.jspecify.annotations.Nullable;

/**
 * How good the criteria are so far, on held-out pairs alone.
 *
 * @param accuracy null before the first held-out pair
 * @param length how "the longer text wins" does on the same pairs
 * @param advice whether to go on labelling
 */
public record Standing(
        int learnt,
        int heldOut,
        @Nullable Share accuracy,
        @Nullable Share length,
        String advice) {
    private static final int USUAL_PAIRS = 30;
    private static final int ENOUGH_TO_GIVE_UP = 30;
    private static final double NARROW = 0.3;

    public static Standing of(int learnt, Accuracy accuracy, Accuracy length) {
        boolean any = accuracy.pairs() > 0;
        return new Standing(
                learnt,
                accuracy.pairs(),
                any ? Share.of(accuracy) : null,
                any ? Share.of(length) : null,
                advice(learnt + accuracy.pairs(), accuracy, length));
    }

    private static String advice(int pairs, Accuracy accuracy, Accuracy length) {
        Interval interval = accuracy.interval();
        if (pairs < USUAL_PAIRS) {
            return "Label " + (USUAL_PAIRS - pairs) + " more for a first run.";
        }
        if (interval.low() <= 0.5) {
            return accuracy.pairs() < ENOUGH_TO_GIVE_UP
                    ? "You can start a run, but this accuracy could still be chance. More labels will tell."
                    : "The criteria do not capture your choices yet. Look at the pairs that they get wrong.";
        }
        if (accuracy.value() <= length.value()) {
            return "Better than chance, but no better than choosing the longer text. Label more, or add a criterion.";
        }
        return interval.high() - interval.low() > NARROW
                ? "Better than chance. Start a run, or label more to narrow the interval."
                : "The interval is narrow and clear of chance. You can stop and start a run.";
    }
}
