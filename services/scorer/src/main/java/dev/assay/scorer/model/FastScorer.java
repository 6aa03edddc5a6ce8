package dev.assay.scorer.model;

import dev.assay.core.BadInput;
import dev.assay.core.Failure;
import dev.assay.messages.training.Training;
import dev.assay.methods.measures.Measure;
import dev.assay.methods.measures.Measures;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The tier with no transformer: measured values and hashed words and word pairs. Safe for several threads. */
public final class FastScorer {
    static final String FILE = "words.bin";

    /** About what an encoder reads of a text. */
    static final int WORDS = 512;

    private static final int CHARACTERS_A_WORD = 6;

    private final Head head;
    private final float[] weights;
    private final int words;
    private final double tokensPerWord;

    FastScorer(Head head, float[] weights, int words, double tokensPerWord) {
        this.head = head;
        this.weights = weights;
        this.words = words;
        this.tokensPerWord = tokensPerWord;
    }

    /** Fits a Bradley-Terry model. Cross-validation decides how far words count, if at all. */
    public static FastScorer train(List<String> texts, List<Training.Preference> pairs, long seed) {
        return FastFit.of(texts, WORDS, new Loss.Preferences(pairs), seed).scorer(0, 1, 1);
    }

    /** "The longer text wins", at the fast tier's full cost. */
    public static FastScorer length() {
        Head head = new Head(0, new float[0], List.of(new Head.Term(Measure.LENGTH, 1, 0, Integer.MAX_VALUE)));
        return new FastScorer(head, new float[1 << WordHashes.BITS], WORDS, 1);
    }

    /** The rewards of {@link #length} without reading a word: a model for measuring everything around the engine. */
    public static FastScorer trivial() {
        return new FastScorer(length().head, new float[1 << WordHashes.BITS], 0, 1);
    }

    public double reward(String text) {
        return read(text).value();
    }

    Reward read(String text) {
        if (words == 0 && head.measures().stream().allMatch(term -> term.measure() == Measure.LENGTH)) {
            long estimate = 1L + text.length() / CHARACTERS_A_WORD;
            return new Reward(Tier.FAST, head, Measures.ofLength(text), 0, 0, estimate, true, 0);
        }
        WordHashes hashes = new WordHashes(words, text);
        double[] measured = Measures.of(text, hashes);
        double tokens = Math.max(1, hashes.words() * tokensPerWord);
        double unread = Math.max(1, (double) text.length() / Measures.PREFIX);
        return new Reward(
                Tier.FAST,
                head,
                measured,
                hashes.weigh(weights),
                (int) Math.round(tokens),
                Math.round(tokens * unread),
                unread > 1,
                0);
    }

    /** Writes the words' weights, and gives the rest for the manifest. */
    Manifest.FastPart write(Path folder, List<Reward> sample) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(weights.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(weights);
        Files.write(folder.resolve(FILE), bytes.array());
        return new Manifest.FastPart(head, words, tokensPerWord, Reward.typical(sample));
    }

    static FastScorer load(Path folder, Manifest.FastPart part) {
        float[] weights = new float[1 << WordHashes.BITS];
        Path file = folder.resolve(FILE);
        try {
            if (Files.size(file) != (long) weights.length * Float.BYTES || part.words() < 0) {
                throw new IOException("it has the wrong size");
            }
            ByteBuffer.wrap(Files.readAllBytes(file))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asFloatBuffer()
                    .get(weights);
        } catch (IOException e) {
            throw new BadInput("Cannot read " + file + " (" + Failure.describe(e) + "). Copy the model again.", e);
        }
        return new FastScorer(part.head(), weights, part.words(), part.tokensPerWord());
    }
}
