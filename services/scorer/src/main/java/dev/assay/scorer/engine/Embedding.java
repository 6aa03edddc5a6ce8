package dev.assay.scorer.engine;

import dev.assay.scorer.text.Tokens;
import java.util.List;

/** A text's vector, and how much of the text went into it. */
public record Embedding(float[] values, int tokens, long totalTokens, boolean truncated, int chunks) {
    /** The mean of the windows' vectors, weighted by their tokens. */
    static Embedding of(Tokens tokens, List<float[]> vectors) {
        int count = tokens.count();
        float[] mean = new float[vectors.get(0).length];
        for (int window = 0; window < vectors.size(); window++) {
            float share = (float) tokens.windows().get(window).length / count;
            float[] vector = vectors.get(window);
            for (int i = 0; i < mean.length; i++) {
                mean[i] += share * vector[i];
            }
        }
        return new Embedding(mean, count, tokens.total(), tokens.truncated(), vectors.size());
    }
}
