package dev.assay.scorer.training.tensorflow;

import dev.assay.scorer.architecture.Architecture;
import dev.assay.scorer.architecture.Linear;
import dev.assay.scorer.architecture.Pooling;
import dev.assay.scorer.architecture.Weight;
import java.util.List;

/** What is put on top of a transformer, and what it is asked to get right. */
public sealed interface Objective {
    /** The weights on top. */
    List<Weight> weights(Architecture architecture);

    /** Bradley-Terry loss on the family's own classifier head. */
    record Classifier() implements Objective {
        @Override
        public List<Weight> weights(Architecture architecture) {
            return Architecture.weights(ops -> architecture.score(ops, true));
        }
    }

    /** Bradley-Terry loss on a weighted sum of the pooled embedding and the measured values. */
    record Measured(Pooling pooling, int values) implements Objective {
        public Linear onEmbedding(Architecture architecture) {
            return new Linear("head.embedding", architecture.width(), 1, false, true);
        }

        public Linear onValues() {
            return new Linear("head.measured", values, 1, false, true);
        }

        @Override
        public List<Weight> weights(Architecture architecture) {
            return List.of(onEmbedding(architecture).weight(), onValues().weight());
        }
    }

    /** Cross-entropy of each target token, given those before it. */
    record NextToken(Linear logits) implements Objective {
        @Override
        public List<Weight> weights(Architecture architecture) {
            return List.of(logits.weight());
        }
    }
}
