package dev.assay.methods.measures;

import java.util.Arrays;
import java.util.function.IntConsumer;

/** Computes every {@link Measure} of a text. All values are finite and not negative. Safe for many threads. */
public final class Measures {
    public static final int VERSION = 1;
    public static final int COUNT = Measure.values().length;

    /** Only the length looks beyond this many characters, so that a huge text costs no more than a long one. */
    public static final int PREFIX = 32_768;

    /** The place of the number of words that were read. */
    static final int WORDS = COUNT;

    private static final ThreadLocal<Scratch> SCRATCH = ThreadLocal.withInitial(Scratch::new);

    private Measures() {}

    /** The values, indexed by {@link Measure#index()}, and after them the number of words. */
    public static double[] of(String text) {
        return of(text, hash -> {});
    }

    /** As {@link #of(String)} without reading the text, so that every value but the length is 0. */
    public static double[] ofLength(String text) {
        double[] values = new double[COUNT + 1];
        values[Measure.LENGTH.index()] = Math.log1p(text.length());
        return values;
    }

    /** Also hands over the hash of each word, in lower case and in order. The hash is part of {@link #VERSION}. */
    public static double[] of(String text, IntConsumer wordHashes) {
        Scratch scratch = SCRATCH.get();
        int length = Math.min(text.length(), PREFIX);
        char[] chars = scratch.chars;
        text.getChars(0, length, chars, 0);
        double[] values = ofLength(text);
        int words = WordScan.measure(chars, length, scratch.cleared(), values, wordHashes);
        int sentences = CharacterScan.measure(chars, length, words, scratch.cleared(), values);
        sentences += LineScan.measure(chars, length, scratch.cleared(), values);
        values[Measure.SENTENCE_LENGTH.index()] = Math.log1p(share(words, sentences));
        values[WORDS] = words;
        return values;
    }

    static double share(int part, int whole) {
        return whole == 0 ? 0 : Math.min((double) part / whole, PREFIX);
    }

    /** A slot among {@code 2^bits} for a hash. */
    static int slot(int hash, int bits) {
        return (hash * 0x9E3779B1) >>> (32 - bits);
    }

    private static final class Scratch {
        final char[] chars = new char[PREFIX];
        private final int[] table = new int[6144];

        int[] cleared() {
            Arrays.fill(table, 0);
            return table;
        }
    }
}
