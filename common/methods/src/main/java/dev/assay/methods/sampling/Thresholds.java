package dev.assay.methods.sampling;

import java.io.IOException;
import java.util.Arrays;

/**
 * For each group, the place in the order of (rank, tie) at which its budget ends. A radix selection finds it: each pass
 * over the file fixes the next few of those 128 bits, until one entry is left or only equal ones are.
 */
final class Thresholds {
    /** Bounds the histograms: many groups get narrower digits, and so more passes. */
    private static final int MOST_BUCKETS = 1 << 22;

    private final long[] rank;
    private final long[] tie;
    /** How many leading bits are fixed. */
    private final int[] known;
    /** The budget that is left for the entries that share the fixed bits. */
    private final long[] left;

    private final boolean[] found;

    private Thresholds(long[] budgets) {
        left = budgets.clone();
        rank = new long[budgets.length];
        tie = new long[budgets.length];
        known = new int[budgets.length];
        found = new boolean[budgets.length];
    }

    static Thresholds find(SpillFile entries, long[] budgets) throws IOException {
        int bits = 16;
        while ((long) budgets.length << bits > MOST_BUCKETS) {
            bits /= 2;
        }
        Thresholds thresholds = new Thresholds(budgets);
        long[] weights = new long[budgets.length << bits];
        byte[] counts = new byte[weights.length];
        boolean open = true;
        for (int fixed = 0; open && fixed < 128; fixed += bits) {
            Arrays.fill(weights, 0);
            Arrays.fill(counts, (byte) 0);
            thresholds.count(entries, fixed, bits, weights, counts);
            open = thresholds.narrow(fixed, bits, weights, counts);
        }
        return thresholds;
    }

    /** Whether the entry at the cursor is selected. Equal entries are taken in the order in which they are asked for. */
    boolean takes(SpillFile entry) {
        int group = entry.group();
        int order = compare(entry);
        if (order != 0 || left[group] <= 0) {
            return order < 0;
        }
        left[group] -= entry.weight();
        return true;
    }

    private void count(SpillFile entries, int fixed, int bits, long[] weights, byte[] counts) throws IOException {
        entries.rewind();
        while (entries.advance()) {
            if (!found[entries.group()] && compare(entries) == 0) {
                long word = fixed < 64 ? entries.rank() : entries.tie();
                int bucket = (entries.group() << bits) + (int) ((word << (fixed % 64)) >>> (64 - bits));
                weights[bucket] += entries.weight();
                counts[bucket] = (byte) Math.min(2, counts[bucket] + 1);
            }
        }
    }

    /** Moves each group into the bucket in which its budget ends, and says whether any needs another pass. */
    private boolean narrow(int fixed, int bits, long[] weights, byte[] counts) {
        boolean open = false;
        for (int group = 0; group < left.length; group++) {
            if (found[group]) {
                continue;
            }
            int first = group << bits;
            int digit = 0;
            while (weights[first + digit] < left[group]) {
                left[group] -= weights[first + digit];
                digit++;
            }
            (fixed < 64 ? rank : tie)[group] |= (long) digit << (64 - bits - fixed % 64);
            known[group] = fixed + bits;
            found[group] = left[group] == 0 || counts[first + digit] < 2;
            open |= !found[group];
        }
        return open;
    }

    private int compare(SpillFile entry) {
        int group = entry.group();
        int order = Long.compareUnsigned(leading(entry.rank(), known[group]), rank[group]);
        return order != 0 ? order : Long.compareUnsigned(leading(entry.tie(), known[group] - 64), tie[group]);
    }

    private static long leading(long word, int bits) {
        return bits <= 0 ? 0 : word & (-1L << (64 - Math.min(bits, 64)));
    }
}
