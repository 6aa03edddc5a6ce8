package dev.assay.methods.sampling;

import dev.assay.core.BadInput;
import dev.assay.core.Failure;
import dev.assay.methods.statistics.Moments;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One exact cut over any number of documents. {@link #add} every document, then {@link #cut}, then ask {@link #next}
 * once for each in the same order. Each document takes 36 bytes of a temporary file and no memory.
 */
public final class Selection implements Closeable {
    public static final int MOST_GROUPS = 1_000_000;

    /** Beyond this the squares in a standard deviation overflow. */
    public static final double LARGEST_SCORE = 1e100;

    private final double temperature;
    private final Moments scores = new Moments();
    private final Map<String, Integer> groups = new HashMap<>();
    private final SpillFile spill;
    private long[] sizes = new long[1];
    private @Nullable Thresholds thresholds;

    /** A temperature of 0 takes the highest scores, and an infinite one draws uniformly. */
    public Selection(double temperature, Path folder) throws IOException {
        // So cold that no noise could matter, and that dividing by it could overflow.
        this.temperature = temperature < 1e-100 ? 0 : temperature;
        this.spill = new SpillFile(folder);
    }

    /**
     * Adds a document.
     *
     * @param draw its {@link Gumbel#hash}, from which its noise comes
     * @param tie another hash, which orders documents with equal keys
     * @param weight what it takes from the budget: 1, or its tokens
     */
    public void add(double score, long draw, long tie, long weight, String group) throws IOException {
        int index = groups.computeIfAbsent(group, name -> groups.size());
        if (index == MOST_GROUPS) {
            throw new BadInput("There are more than " + MOST_GROUPS + " groups. Group by a field with fewer values.");
        }
        if (index == sizes.length) {
            sizes = Arrays.copyOf(sizes, index * 2);
        }
        sizes[index] += weight;
        scores.add(score);
        spill.append(Double.doubleToLongBits(score), draw, tie, weight, index);
    }

    public Moments scores() {
        return scores;
    }

    public int groups() {
        return groups.size();
    }

    /** Finds where the budget ends. Each group gets a part of it in proportion to the group's weight. */
    public void cut(Budget budget) throws IOException {
        String[] names = new String[groups.size()];
        groups.forEach((name, index) -> names[index] = name);
        long[] budgets = budget.split(Arrays.copyOf(sizes, names.length), Comparator.comparing(index -> names[index]));
        spill.replaceScores((score, draw) -> rank(Double.longBitsToDouble(score), draw));
        thresholds = Thresholds.find(spill, budgets);
        spill.rewind();
    }

    /** Whether the next document is selected. */
    public boolean next() throws IOException {
        if (!spill.advance()) {
            throw new Failure("The input grew while it was being read. Select again when it is complete.");
        }
        return Objects.requireNonNull(thresholds).takes(spill);
    }

    /** An unsigned number that is smaller for a larger key. */
    private long rank(double score, long draw) {
        double key = temperature == 0 ? score : Gumbel.key(scores.standardise(score), temperature, draw);
        long bits = Double.doubleToLongBits(key + 0.0);
        return bits < 0 ? bits : ~bits & Long.MAX_VALUE;
    }

    @Override
    public void close() throws IOException {
        spill.close();
    }
}
