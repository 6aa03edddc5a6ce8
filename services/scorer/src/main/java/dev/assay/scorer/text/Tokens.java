package dev.assay.scorer.text;

import java.util.List;

/**
 * What a model reads of one text.
 *
 * @param windows one or more inputs of the model, each with its special tokens; none is empty
 * @param total the tokens that reading the whole text would take, estimated when {@code truncated}
 */
public record Tokens(List<int[]> windows, long total, boolean truncated) {
    public int[] first() {
        return windows.get(0);
    }

    public int count() {
        return windows.stream().mapToInt(window -> window.length).sum();
    }
}
