package dev.assay.scorer.training.tensorflow;

import java.util.List;

/**
 * What one term, or one answer's terms, of the loss are computed from.
 *
 * @param texts the token ids of the better and the worse text, or of one conversation
 * @param measured the better text's measured values minus the worse one's
 * @param targets the places in a conversation of the tokens to be learnt
 */
@SuppressWarnings("ArrayRecordComponent")
public record Example(List<int[]> texts, float[] measured, int[] targets) {
    public static Example pair(int[] better, int[] worse, float[] measured) {
        return new Example(List.of(better, worse), measured, new int[0]);
    }

    public static Example conversation(int[] tokens, int[] targets) {
        return new Example(List.of(tokens), new float[0], targets);
    }

    /** How many terms it adds to the loss. */
    public int terms() {
        return Math.max(1, targets.length);
    }

    public int tokens() {
        return texts.stream().mapToInt(text -> text.length).sum();
    }

    public int longest() {
        return texts.stream().mapToInt(text -> text.length).max().orElse(0);
    }
}
