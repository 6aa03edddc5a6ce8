package dev.assay.report.run;

import dev.assay.report.Charts.Bin;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** Counts of z in fixed bins, so that it needs one pass. The outermost bins also hold whatever lies beyond them. */
public final class ScoreHistogram {
    private static final int PER_UNIT = 8;
    private static final int REACH = 5;

    private final long[] all = new long[2 * REACH * PER_UNIT];
    private final long[] kept = new long[all.length];

    public void scored(double z) {
        all[bin(z)]++;
    }

    public void kept(double z) {
        kept[bin(z)]++;
    }

    /** From the first bin that holds anything to the last. */
    public List<Bin> bins() {
        IntSummaryStatistics used =
                IntStream.range(0, all.length).filter(i -> all[i] > 0).summaryStatistics();
        return IntStream.rangeClosed(used.getMin(), used.getMax())
                .mapToObj(i -> new Bin(edge(i), edge(i + 1), all[i], kept[i]))
                .toList();
    }

    private int bin(double z) {
        return (int) Math.max(0, Math.min(all.length - 1, Math.floor((z + REACH) * PER_UNIT)));
    }

    private static double edge(int bin) {
        return (double) bin / PER_UNIT - REACH;
    }
}
