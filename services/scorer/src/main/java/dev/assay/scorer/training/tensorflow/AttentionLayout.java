package dev.assay.scorer.training.tensorflow;

import dev.assay.scorer.architecture.Attention;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.op.train.BatchMatMul;
import org.tensorflow.types.TBool;
import org.tensorflow.types.TFloat32;
import org.tensorflow.types.TInt32;

/**
 * Attention over tokens that lie in a row. One gather both pads the texts and puts the heads first, and another undoes
 * it. The indexes, mask and angles are the same in every layer, so they are built once.
 */
final class AttentionLayout {
    private static final float NEVER = -1e30f;

    private final Ops tf;
    private final Attention attention;
    private final Operand<TInt32> queryRows;
    private final Operand<TInt32> keyRows;
    private final Operand<TInt32> resultRows;
    private final Operand<TFloat32> mask;
    private final Operand<TFloat32> angles;

    AttentionLayout(Ops tf, PassInputs inputs, Attention attention) {
        this.tf = tf;
        this.attention = attention;
        int heads = attention.heads();
        int group = heads / attention.keyHeads();
        Operand<TInt32> longest = tf.max(inputs.lengths, tf.constant(0));
        Operand<TInt32> places = tf.range(tf.constant(0), longest, tf.constant(1));
        Operand<TInt32> lengths = tf.reshape(inputs.lengths, tf.array(-1, 1, 1));
        // Padding repeats a text's last token; the mask hides it, and its results are never gathered.
        Operand<TInt32> tokens = tf.math.add(
                tf.reshape(inputs.starts, tf.array(-1, 1, 1)),
                tf.math.minimum(places, tf.math.sub(lengths, tf.constant(1))));
        keyRows = rows(tokens, attention.keyHeads());
        // The query heads that share a key head become one long head.
        queryRows = tf.reshape(
                rows(tokens, heads),
                tf.stack(List.of(tf.constant(-1), tf.constant(attention.keyHeads()), times(longest, group))));
        Operand<TInt32> paddedHeads =
                tf.math.add(tf.reshape(times(inputs.owners, heads), tf.array(-1, 1)), upTo(heads));
        resultRows = tf.math.add(tf.math.mul(paddedHeads, longest), tf.reshape(inputs.places, tf.array(-1, 1)));
        Operand<TBool> hidden = attention.causal()
                ? tf.math.greater(places, tf.reshape(tf.tile(places, tf.array(group)), tf.array(-1, 1)))
                : tf.math.greaterEqual(places, tf.expandDims(lengths, tf.constant(1)));
        mask = tf.math.mul(tf.dtypes.cast(hidden, TFloat32.class), tf.constant(NEVER));
        angles = tf.reshape(tf.dtypes.cast(inputs.places, TFloat32.class), tf.array(-1, 1, 1, 1));
    }

    Operand<TFloat32> attend(
            Operand<TFloat32> queries,
            Operand<TFloat32> keys,
            Operand<TFloat32> values,
            UnaryOperator<Operand<TFloat32>> dropout) {
        Operand<TFloat32> scaled = tf.math.mul(queries, tf.constant((float) Math.pow(attention.headSize(), -0.5)));
        Operand<TFloat32> scores = tf.train.batchMatMul(
                gather(turn(scaled, attention.heads()), queryRows),
                gather(turn(keys, attention.keyHeads()), keyRows),
                TFloat32.class,
                BatchMatMul.adjY(true));
        Operand<TFloat32> weights = dropout.apply(tf.nn.softmax(tf.math.add(scores, mask)));
        Operand<TFloat32> mixed = tf.train.batchMatMul(weights, gather(values, keyRows), TFloat32.class);
        return tf.reshape(gather(mixed, resultRows), tf.array(-1, attention.heads() * attention.headSize()));
    }

    private Operand<TFloat32> turn(Operand<TFloat32> x, int heads) {
        if (attention.rotary().length == 0) {
            return x;
        }
        Operand<TFloat32> turned = tf.math.mul(angles, tf.constant(attention.rotary()));
        Operand<TFloat32> sines = tf.math.mul(tf.math.sin(turned), tf.constant(new float[][] {{-1}, {1}}));
        Operand<TFloat32> halves = tf.reshape(x, tf.array(-1, heads, 2, attention.headSize() / 2));
        return tf.math.add(
                tf.math.mul(halves, tf.math.cos(turned)), tf.math.mul(tf.reverse(halves, tf.array(2)), sines));
    }

    private Operand<TFloat32> gather(Operand<TFloat32> x, Operand<TInt32> rows) {
        return tf.gather(tf.reshape(x, tf.array(-1, attention.headSize())), rows, tf.constant(0));
    }

    private Operand<TInt32> rows(Operand<TInt32> tokens, int heads) {
        return tf.math.add(times(tokens, heads), tf.reshape(upTo(heads), tf.array(-1, 1)));
    }

    private Operand<TInt32> times(Operand<TInt32> x, int factor) {
        return tf.math.mul(x, tf.constant(factor));
    }

    private Operand<TInt32> upTo(int count) {
        return tf.constant(IntStream.range(0, count).toArray());
    }
}
