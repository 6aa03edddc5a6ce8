package dev.assay.scorer.training.tensorflow;

import dev.assay.messages.training.Training.Preference;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.tensorflow.Graph;
import org.tensorflow.Operand;
import org.tensorflow.Session;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.ndarray.buffer.DataBuffers;
import org.tensorflow.op.Ops;
import org.tensorflow.op.core.Variable;
import org.tensorflow.op.linalg.MatMul;
import org.tensorflow.types.TFloat32;

/**
 * Fits linear Bradley-Terry models with Gaussian priors to fixed features. Many models are columns of one matrix, so
 * that a whole cross-validation costs a few hundred matrix products.
 */
public final class LinearFit {
    public static final int STEPS = 200;

    private static final double RATE = 0.15;
    private static final float BETA1 = 0.9f;
    private static final float BETA2 = 0.99f;

    private LinearFit() {}

    /**
     * One model to fit.
     *
     * @param prior each weight's standard deviation before any pair is seen; 0 leaves its feature out
     * @param learnsFrom which of the pairs it sees
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Candidate(float[] prior, Predicate<Preference> learnsFrom) {}

    /**
     * Returns the weights of every candidate.
     *
     * @param features a row for each text
     * @param watcher gets each step's number and the weights of every candidate after it
     */
    public static float[][] fit(
            float[][] features, List<Preference> pairs, List<Candidate> candidates, ObjIntConsumer<float[][]> watcher) {
        NativeRuntime.load();
        int width = features[0].length;
        try (Graph graph = new Graph()) {
            define(graph, features, pairs, candidates);
            try (Session session = Devices.CPU.open(graph)) {
                try (Feeds feeds = new Feeds(session, "")) {
                    float[] flat = new float[Math.multiplyExact(features.length, width)];
                    for (int row = 0; row < features.length; row++) {
                        System.arraycopy(features[row], 0, flat, row * width, width);
                    }
                    feeds.floats("given", flat, features.length, width)
                            .target("start")
                            .run();
                }
                float[][] weights = new float[candidates.size()][];
                for (int step = 1; step <= STEPS; step++) {
                    try (Feeds feeds = new Feeds(session, "")) {
                        float[] all = feeds.number("rate", RATE * (1 + Math.cos(Math.PI * step / STEPS)) / 2)
                                .number("step", step)
                                .run("weights")
                                .get(0);
                        Arrays.setAll(weights, index -> Arrays.copyOfRange(all, index * width, (index + 1) * width));
                    }
                    watcher.accept(weights, step);
                }
                return weights;
            }
        }
    }

    private static void define(Graph graph, float[][] features, List<Preference> pairs, List<Candidate> candidates) {
        Ops tf = Ops.create(graph);
        int width = features[0].length;
        Shape shape = Shape.of(candidates.size(), width);
        float[] seen = new float[pairs.size() * candidates.size()];
        for (int cell = 0; cell < seen.length; cell++) {
            seen[cell] = candidates.get(cell % candidates.size()).learnsFrom().test(pairs.get(cell / candidates.size()))
                    ? 1
                    : 0;
        }
        Variable<TFloat32> x = tf.variable(Shape.of(features.length, width), TFloat32.class);
        // The variables are the weights in units of their priors, which makes one learning rate suit them all.
        Variable<TFloat32> units = tf.variable(shape, TFloat32.class);
        Variable<TFloat32> first = tf.variable(shape, TFloat32.class);
        Variable<TFloat32> second = tf.variable(shape, TFloat32.class);
        Operand<TFloat32> zeros = tf.zeros(tf.constant(shape), TFloat32.class);
        tf.withControlDependencies(
                        tf.assign(x, tf.withName("given").placeholder(TFloat32.class)),
                        tf.assign(units, zeros),
                        tf.assign(first, zeros),
                        tf.assign(second, zeros))
                .withName("start")
                .noOp();
        Operand<TFloat32> priors =
                tf.constant(candidates.stream().map(Candidate::prior).toArray(float[][]::new));
        Operand<TFloat32> current = tf.identity(units);
        Operand<TFloat32> scores = tf.linalg.matMul(x, tf.math.mul(current, priors), MatMul.transposeB(true));
        Operand<TFloat32> shortfalls =
                tf.math.sub(rows(tf, scores, pairs, Preference::worse), rows(tf, scores, pairs, Preference::better));
        Operand<TFloat32> losses = tf.math.mul(
                tf.math.softplus(shortfalls),
                tf.constant(Shape.of(pairs.size(), candidates.size()), DataBuffers.of(seen, true, false)));
        Operand<TFloat32> loss = tf.math.add(tf.sum(losses, tf.array(0, 1)), tf.nn.l2Loss(current));
        Operand<TFloat32> step = tf.withName("step").placeholder(TFloat32.class);
        Operand<TFloat32> updated = tf.train.applyAdam(
                units,
                first,
                second,
                tf.math.pow(tf.constant(BETA1), step),
                tf.math.pow(tf.constant(BETA2), step),
                tf.withName("rate").placeholder(TFloat32.class),
                tf.constant(BETA1),
                tf.constant(BETA2),
                tf.constant(1e-8f),
                tf.gradients(loss, List.of(current)).<TFloat32>dy(0));
        tf.withName("weights").math.mul(updated, priors);
    }

    private static Operand<TFloat32> rows(
            Ops tf, Operand<TFloat32> scores, List<Preference> pairs, ToIntFunction<Preference> side) {
        return tf.gather(scores, tf.constant(pairs.stream().mapToInt(side).toArray()), tf.constant(0));
    }
}
