package dev.assay.scorer.training.tensorflow;

import dev.assay.messages.training.Recipe;
import dev.assay.scorer.architecture.Architecture;
import dev.assay.scorer.architecture.Weight;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import org.tensorflow.Graph;
import org.tensorflow.Operand;
import org.tensorflow.Output;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.op.Op;
import org.tensorflow.op.Ops;
import org.tensorflow.op.core.Unique;
import org.tensorflow.proto.GraphDef;
import org.tensorflow.types.TBool;
import org.tensorflow.types.TFloat32;
import org.tensorflow.types.TInt32;

/**
 * What one device runs: a copy of the weights, a pass that adds its gradients to a sum, and a pass that only evaluates.
 * The backward pass is built a stage at a time, so that a stage can first compute its activations again.
 */
final class Tower {
    /** The sum of the training loss's terms; and the target that adds their gradients. */
    static final String LOSS = "loss";

    static final String ACCUMULATE = "accumulate";

    /** Without dropout: the sum of the loss's terms, and how many of them were right. */
    static final String EVALUATED_LOSS = "evaluated_loss";

    static final String RIGHT = "right";

    private final Graph graph;
    private final Ops tf;
    private final Architecture architecture;
    private final Objective objective;
    private final Recipe recipe;
    private final TensorFlowOps.Shared shared;
    private final Map<Weight, Operand<TFloat32>> sums = new HashMap<>();

    /** A stage as it was built. Stage 0 embeds, stages 1 to n are the layers, and the last gives the loss. */
    private record Stage(Operand<TFloat32> input, Operand<TFloat32> output, List<TensorFlowOps.Read> reads) {}

    private record Judged(Operand<TFloat32> loss, Operand<TFloat32> right) {}

    private Tower(
            Graph graph,
            Architecture architecture,
            Objective objective,
            Parameters parameters,
            Recipe recipe,
            int bands) {
        this.graph = graph;
        this.tf = Ops.create(graph);
        this.architecture = architecture;
        this.objective = objective;
        this.recipe = recipe;
        Map<Weight, Operand<TFloat32>> values = new HashMap<>();
        parameters.all().forEach(weight -> values.put(weight, variable(value(weight), weight)));
        parameters.tuned().forEach(weight -> sums.put(weight, variable(sum(weight), weight)));
        PassInputs inputs = new PassInputs(tf);
        shared = new TensorFlowOps.Shared(
                inputs, new AttentionLayout(tf, inputs, architecture.attention(), bands), parameters, values);
    }

    /** A definition, not a live graph: TensorFlow gives the nodes of a gradient no device, so they are placed later. */
    static GraphDef define(
            Architecture architecture, Objective objective, Parameters parameters, Recipe recipe, int bands) {
        try (Graph graph = new Graph()) {
            Tower tower = new Tower(graph, architecture, objective, parameters, recipe, bands);
            tower.training();
            tower.evaluation();
            return graph.toGraphDef();
        }
    }

    static String value(Weight weight) {
        return "value." + weight.name();
    }

    static String sum(Weight weight) {
        return "sum." + weight.name();
    }

    private Operand<TFloat32> variable(String name, Weight weight) {
        return tf.withName(name).variable(Shape.of(weight.dimensions()), TFloat32.class);
    }

    private void evaluation() {
        TensorFlowOps ops = new TensorFlowOps(tf, shared, OptionalInt.empty());
        Judged judged = judge(ops, architecture.encode(ops));
        tf.withName(EVALUATED_LOSS).identity(judged.loss());
        tf.withName(RIGHT).identity(judged.right());
    }

    private void training() {
        int last = architecture.layers() + 1;
        int lowest = recipe.tune() == Recipe.Tuning.ALL
                ? 0
                : last - shared.parameters().tunedLayers();
        List<Stage> stages = new ArrayList<>();
        Operand<TFloat32> x = tf.constant(0f);
        for (int index = 0; index <= last; index++) {
            stages.add(stage(index, tf.identity(x), index >= lowest));
            x = stages.get(index).output();
        }
        tf.withName(LOSS).identity(x);
        Operand<TFloat32> upstream = tf.constant(1f);
        List<Op> done = new ArrayList<>();
        for (int index = last; index >= lowest; index--) {
            // Each stage waits for the one above, so that only one stage's gradients are in memory at a time.
            Ops after = tf.withControlDependencies(List.copyOf(done));
            Stage stage = stages.get(index);
            if (recipe.recompute() && index > 0 && index < last) {
                stage = stage(index, after.identity(stage.input()), true);
            }
            List<Output<?>> sources = new ArrayList<>();
            stage.reads().forEach(read -> sources.add(read.value().asOutput()));
            if (index > lowest) {
                sources.add(stage.input().asOutput());
            }
            Output<?>[] gradients = graph.addGradients(
                    "backward" + index,
                    new Output<?>[] {stage.output().asOutput()},
                    sources.toArray(Output<?>[]::new),
                    new Output<?>[] {after.identity(upstream).asOutput()});
            done.clear();
            for (int read = 0; read < stage.reads().size(); read++) {
                done.add(accumulate(stage.reads().get(read), gradients[read].expect(TFloat32.class)));
            }
            upstream = gradients[gradients.length - 1].expect(TFloat32.class);
            done.add(upstream);
        }
        tf.withControlDependencies(done).withName(ACCUMULATE).noOp();
    }

    private Stage stage(int index, Operand<TFloat32> input, boolean tuned) {
        OptionalInt stream = recipe.dropout() && tuned ? OptionalInt.of(index) : OptionalInt.empty();
        TensorFlowOps ops = new TensorFlowOps(tf, shared, stream);
        Operand<TFloat32> output;
        if (index == 0) {
            output = architecture.embed(ops);
        } else if (index <= architecture.layers()) {
            output = architecture.layer(ops, index - 1, input);
        } else {
            output = judge(ops, architecture.finish(ops, input)).loss();
        }
        return new Stage(input, tf.identity(output), ops.reads());
    }

    private Op accumulate(TensorFlowOps.Read read, Operand<TFloat32> gradient) {
        Operand<TFloat32> sum = Objects.requireNonNull(sums.get(read.weight()));
        if (read.rows() == null) {
            return tf.assignAdd(sum, gradient);
        }
        Operand<TFloat32> counted = gradient;
        if (read.rows().equals(shared.inputs().ids)) {
            Operand<TBool> real = tf.math.notEqual(read.rows(), tf.constant(architecture.paddingToken()));
            counted = tf.math.mul(gradient, tf.reshape(tf.dtypes.cast(real, TFloat32.class), tf.array(-1, 1)));
        }
        // Threads would add a repeated row in any order, and the run would not repeat to the bit.
        Unique<TInt32, TInt32> rows = tf.unique(read.rows(), tf.array(0));
        return tf.scatterAdd(sum, rows.y(), tf.math.unsortedSegmentSum(counted, rows.idx(), tf.size(rows.y())));
    }

    private Judged judge(TensorFlowOps ops, Operand<TFloat32> encoded) {
        PassInputs inputs = shared.inputs();
        if (objective instanceof Objective.NextToken next) {
            Operand<TFloat32> before = tf.gather(encoded, tf.math.sub(inputs.targets, tf.constant(1)), tf.constant(0));
            Operand<TFloat32> logits = ops.linear(before, next.logits());
            Operand<TInt32> wanted = tf.gather(inputs.ids, inputs.targets, tf.constant(0));
            Operand<TFloat32> labels =
                    tf.oneHot(wanted, tf.constant(architecture.vocabulary()), tf.constant(1f), tf.constant(0f));
            Operand<TInt32> guessed = tf.math.argMax(logits, tf.constant(1), TInt32.class);
            return new Judged(
                    total(tf.math.neg(tf.math.mul(labels, tf.nn.logSoftmax(logits)))),
                    total(tf.dtypes.cast(tf.math.equal(guessed, wanted), TFloat32.class)));
        }
        Operand<TFloat32> margins = objective instanceof Objective.Measured head
                ? ops.add(
                        margins(ops.linear(ops.pool(encoded, head.pooling()), head.onEmbedding(architecture))),
                        ops.linear(inputs.measured, head.onValues()))
                : margins(architecture.score(ops, encoded));
        Operand<TFloat32> right = tf.math.mul(tf.math.add(tf.math.sign(margins), tf.constant(1f)), tf.constant(0.5f));
        return new Judged(total(tf.math.softplus(tf.math.neg(margins))), total(right));
    }

    /** The texts alternate between better and worse. */
    private Operand<TFloat32> margins(Operand<TFloat32> scores) {
        return tf.linalg.matMul(tf.reshape(scores, tf.array(-1, 2)), tf.constant(new float[][] {{1}, {-1}}));
    }

    private Operand<TFloat32> total(Operand<TFloat32> matrixOrVector) {
        return tf.sum(tf.reshape(matrixOrVector, tf.array(-1)), tf.constant(0));
    }
}
