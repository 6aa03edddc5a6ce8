package dev.assay.scorer.training.tensorflow;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.tensorflow.Operand;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.op.Ops;
import org.tensorflow.op.core.Placeholder;
import org.tensorflow.types.TFloat32;
import org.tensorflow.types.TInt32;

/** The examples of one pass, as a graph sees them: every text's tokens in a row, and where each text lies. */
final class PassInputs {
    /** For each token: its id, its place in its text, and which text that is. */
    final Operand<TInt32> ids;

    final Operand<TInt32> places;
    final Operand<TInt32> owners;

    /** For each text. */
    final Operand<TInt32> starts;

    final Operand<TInt32> lengths;

    /** The tokens to be learnt, as indexes into {@link #ids}. */
    final Operand<TInt32> targets;

    final Operand<TFloat32> measured;
    final Operand<TInt32> seed;

    PassInputs(Ops tf) {
        ids = vector(tf, "ids");
        places = vector(tf, "places");
        owners = vector(tf, "owners");
        starts = vector(tf, "starts");
        lengths = vector(tf, "lengths");
        targets = vector(tf, "targets");
        measured = tf.withName("measured").placeholder(TFloat32.class, Placeholder.shape(Shape.of(-1, -1)));
        seed = tf.withName("seed").placeholder(TInt32.class, Placeholder.shape(Shape.of(2)));
    }

    private static Operand<TInt32> vector(Ops tf, String name) {
        return tf.withName(name).placeholder(TInt32.class, Placeholder.shape(Shape.of(-1)));
    }

    static Feeds feed(Feeds feeds, List<Example> examples, int bands, long seed) {
        List<int[]> texts =
                examples.stream().flatMap(example -> example.texts().stream()).toList();
        int[] ids = texts.stream().flatMapToInt(Arrays::stream).toArray();
        int[] lengths = texts.stream().mapToInt(text -> text.length).toArray();
        int[] starts = new int[texts.size()];
        int[] owners = new int[ids.length];
        int[] places = new int[ids.length];
        for (int text = 0, token = 0; text < lengths.length; text++) {
            starts[text] = token;
            for (int place = 0; place < lengths[text]; place++, token++) {
                owners[token] = text;
                places[token] = place;
            }
        }
        int values = examples.get(0).measured().length;
        float[] measured = new float[examples.size() * values];
        IntStream.Builder targets = IntStream.builder();
        for (int index = 0; index < examples.size(); index++) {
            System.arraycopy(examples.get(index).measured(), 0, measured, index * values, values);
            for (int place : examples.get(index).targets()) {
                targets.add(starts[index] + place);
            }
        }
        if (values > 0) {
            feeds.floats("measured", measured, examples.size(), values);
        }
        int[] learnt = targets.build().toArray();
        if (learnt.length > 0) {
            feeds.ints("targets", learnt);
        }
        AttentionLayout.feed(feeds, starts, lengths, bands);
        return feeds.ints("ids", ids)
                .ints("places", places)
                .ints("owners", owners)
                .ints("starts", starts)
                .ints("lengths", lengths)
                .ints("seed", new int[] {(int) (seed >>> 32), (int) seed});
    }
}
