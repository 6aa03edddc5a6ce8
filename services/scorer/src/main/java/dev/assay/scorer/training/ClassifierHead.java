package dev.assay.scorer.training;

import dev.assay.scorer.architecture.Activation;
import dev.assay.scorer.architecture.Architecture;
import dev.assay.scorer.architecture.Linear;
import dev.assay.scorer.architecture.Weight;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The family's own head, started so that a linear fit can set its last layer: a hidden layer, if it has one, passes its
 * input straight to its activation.
 */
record ClassifierHead(Architecture architecture) {
    /** What the last layer sees of a pooled vector. */
    float[] features(float[] pooled) {
        if (architecture.head().size() == 1) {
            return pooled;
        }
        boolean relu = architecture.headActivation() == Activation.RELU;
        float[] features = new float[pooled.length];
        for (int i = 0; i < features.length; i++) {
            features[i] = relu ? Math.max(0, pooled[i]) : (float) Math.tanh(pooled[i]);
        }
        return features;
    }

    Map<Weight, float[]> weights(HeadFit fit) {
        List<Linear> layers = architecture.head();
        Linear last = layers.get(layers.size() - 1);
        Map<Weight, float[]> weights = new HashMap<>();
        weights.put(last.weight(), fit.onVector());
        last.bias().ifPresent(bias -> weights.put(bias, new float[] {(float) fit.bias()}));
        if (layers.size() > 1) {
            int width = architecture.width();
            float[] identity = new float[width * width];
            IntStream.range(0, width).forEach(i -> identity[i * width + i] = 1);
            weights.put(layers.get(0).weight(), identity);
            layers.get(0).bias().ifPresent(bias -> weights.put(bias, new float[width]));
        }
        return weights;
    }
}
