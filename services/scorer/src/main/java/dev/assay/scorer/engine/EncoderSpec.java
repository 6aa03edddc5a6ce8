package dev.assay.scorer.engine;

import dev.assay.scorer.architecture.Pooling;
import dev.assay.scorer.text.Reading;
import org.jspecify.annotations.Nullable;

/**
 * How a checkpoint turns a text into a vector.
 *
 * @param pooling null for the checkpoint's own classifier, whose one number is then the whole vector
 * @param precision the lowest that may be used on a CPU
 */
public record EncoderSpec(Reading reading, @Nullable Pooling pooling, Precision precision) {
    public EncoderSpec with(Precision other) {
        return new EncoderSpec(reading, pooling, other);
    }
}
