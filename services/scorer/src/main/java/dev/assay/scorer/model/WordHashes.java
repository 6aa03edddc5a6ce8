package dev.assay.scorer.model;

import java.util.Arrays;
import java.util.function.IntConsumer;

/** The slots of a text's first words and of each two neighbours among them. Part of the model format. */
final class WordHashes implements IntConsumer {
    static final int BITS = 18;

    /** As if every text had this many more words of no weight, so that a few words cannot make an extreme score. */
    private static final int DAMPING = 16;

    private final int[] slots;
    private int words;
    private int previous;

    WordHashes(int mostWords, String text) {
        slots = new int[2 * Math.min(mostWords, text.length())];
    }

    @Override
    public void accept(int hash) {
        int at = 2 * words++;
        if (at < slots.length) {
            slots[at] = slot(hash);
            slots[at + 1] = slot((previous + 1) * 0x2545F491 + hash);
            previous = hash;
        }
    }

    private static int slot(int hash) {
        return ((hash ^ hash >>> 15) * 0x9E3779B1) >>> (32 - BITS);
    }

    /** All words, also those past the limit. */
    int words() {
        return words;
    }

    int[] slots() {
        return Arrays.copyOf(slots, filled());
    }

    /** What each slot counts for. */
    static double share(int slots) {
        return 1.0 / (slots / 2 + DAMPING);
    }

    double weigh(float[] weights) {
        int filled = filled();
        double sum = 0;
        for (int i = 0; i < filled; i++) {
            sum += weights[slots[i]];
        }
        return sum * share(filled);
    }

    private int filled() {
        return Math.min(slots.length, 2 * words);
    }
}
