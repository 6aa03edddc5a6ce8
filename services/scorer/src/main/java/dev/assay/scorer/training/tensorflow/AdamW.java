package dev.assay.scorer.training.tensorflow;

import dev.assay.messages.training.Recipe;
import dev.assay.scorer.architecture.Weight;
import java.util.ArrayList;
import java.util.List;
import org.tensorflow.Graph;
import org.tensorflow.Operand;
import org.tensorflow.Session;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.op.Op;
import org.tensorflow.op.Ops;
import org.tensorflow.op.core.Placeholder;
import org.tensorflow.types.TFloat32;

/**
 * AdamW (Loshchilov and Hutter 2019) with clipping, step for step as PyTorch's. It runs on the first device, on the
 * summed gradients of all, and then hands the new weights to the others. Biases and norms do not decay.
 */
final class AdamW {
    private static final float BETA1 = 0.9f;
    private static final float BETA2 = 0.999f;
    private static final double EPSILON = 1e-8;

    private final Recipe recipe;

    /** Adds its nodes to a graph that holds a {@link Tower} under each of the scopes. */
    AdamW(Graph graph, Devices devices, List<Weight> tuned, Recipe recipe) {
        this.recipe = recipe;
        Ops tf = devices.on(graph, 0);
        Operand<TFloat32> rate = scalar(tf, "rate");
        Operand<TFloat32> decay = scalar(tf, "decay");
        Operand<TFloat32> scale = scalar(tf, "scale");
        Operand<TFloat32> epsilon = scalar(tf, "epsilon");
        Operand<TFloat32> power1 = scalar(tf, "power1");
        Operand<TFloat32> power2 = scalar(tf, "power2");
        List<Operand<TFloat32>> squares = new ArrayList<>();
        List<Op> zeroed = new ArrayList<>();
        List<Op> previous = List.of();
        for (Weight weight : tuned) {
            Operand<TFloat32> value = devices.find(graph, 0, Tower.value(weight));
            Operand<TFloat32> sum = devices.find(graph, 0, Tower.sum(weight));
            Operand<TFloat32> total = sum;
            for (int device = 1; device < devices.count(); device++) {
                total = tf.assignAdd(total, devices.find(graph, device, Tower.sum(weight)));
            }
            squares.add(tf.nn.l2Loss(total));
            Operand<TFloat32> first =
                    tf.withName(first(weight)).variable(Shape.of(weight.dimensions()), TFloat32.class);
            Operand<TFloat32> second =
                    tf.withName(second(weight)).variable(Shape.of(weight.dimensions()), TFloat32.class);
            zeroed.addAll(List.of(zero(tf, first, weight), zero(tf, second, weight)));
            // One weight after another, so that the scaled gradients are never all in memory.
            Ops next = tf.withControlDependencies(previous);
            Operand<TFloat32> decayed =
                    weight.shape().size() == 2 ? tf.assign(value, next.math.mul(value, decay)) : value;
            Operand<TFloat32> updated = tf.train.applyAdam(
                    decayed,
                    first,
                    second,
                    power1,
                    power2,
                    rate,
                    tf.constant(BETA1),
                    tf.constant(BETA2),
                    epsilon,
                    next.math.mul(sum, scale));
            previous = new ArrayList<>();
            for (int device = 0; device < devices.count(); device++) {
                Ops there = devices.on(graph, device);
                Operand<TFloat32> itsSum = devices.find(graph, device, Tower.sum(weight));
                zeroed.add(zero(there, itsSum, weight));
                previous.add(zero(there.withControlDependencies(updated), itsSum, weight));
                if (device > 0) {
                    previous.add(there.assign(devices.find(graph, device, Tower.value(weight)), updated));
                }
            }
        }
        tf.withName("half_squared_norms").stack(squares);
        tf.withControlDependencies(previous).withName("update").noOp();
        tf.withControlDependencies(zeroed).withName("reset").noOp();
    }

    static String first(Weight weight) {
        return "first." + weight.name();
    }

    static String second(Weight weight) {
        return "second." + weight.name();
    }

    void reset(Session session) {
        session.runner().addTarget("reset").run().close();
    }

    /**
     * Takes step {@code step}, counted from 1, on the mean gradient of {@code terms} terms.
     *
     * @return false, with the weights unchanged, if the gradient is not finite
     */
    boolean update(Session session, int step, double rate, long terms) {
        double squares = 0;
        try (Feeds feeds = new Feeds(session, "")) {
            for (float half : feeds.run("half_squared_norms").get(0)) {
                squares += 2.0 * half;
            }
        }
        double norm = Math.sqrt(squares) / terms;
        if (!Double.isFinite(norm)) {
            return false;
        }
        double clipped = recipe.clip() == 0 ? 1 : Math.min(1, recipe.clip() / (norm + 1e-6));
        double power2 = Math.pow(BETA2, step);
        try (Feeds feeds = new Feeds(session, "")) {
            // TensorFlow adds epsilon before it corrects the second moment's bias, and PyTorch after.
            feeds.number("epsilon", EPSILON * Math.sqrt(1 - power2))
                    .number("rate", rate)
                    .number("decay", 1 - rate * recipe.weightDecay())
                    .number("scale", clipped / terms)
                    .number("power1", Math.pow(BETA1, step))
                    .number("power2", power2)
                    .target("update")
                    .run();
        }
        return true;
    }

    private static Op zero(Ops tf, Operand<TFloat32> variable, Weight weight) {
        return tf.assign(variable, tf.fill(tf.constant(weight.dimensions()), tf.identity(tf.constant(0f))));
    }

    private static Operand<TFloat32> scalar(Ops tf, String name) {
        return tf.withName(name).placeholder(TFloat32.class, Placeholder.shape(Shape.scalar()));
    }
}
