package dev.assay.scorer.training.tensorflow;

import dev.assay.core.Failure;
import dev.assay.scorer.engine.CudaLibraries;
import java.util.Collections;
import java.util.List;
import org.tensorflow.DeviceSpec;
import org.tensorflow.Graph;
import org.tensorflow.Operand;
import org.tensorflow.Session;
import org.tensorflow.exceptions.TensorFlowException;
import org.tensorflow.op.Ops;
import org.tensorflow.proto.ConfigProto;
import org.tensorflow.proto.GraphDef;
import org.tensorflow.proto.NodeDef;
import org.tensorflow.proto.OptimizerOptions;
import org.tensorflow.types.TFloat32;

/** The devices that a job runs on: the GPUs with these numbers, or with none, virtual devices that share the CPU. */
public record Devices(List<Integer> gpus, int count) {
    public static final Devices CPU = new Devices(List.of(), 1);

    private static final int MOST_BANDS = 4;

    /** Fails, naming what is missing, if a GPU was asked for and TensorFlow cannot use it. */
    public void check() {
        NativeRuntime.load();
        if (gpus.isEmpty()) {
            return;
        }
        try (Graph graph = new Graph()) {
            Ops tf = on(graph, count - 1);
            tf.withName("probe").math.add(tf.constant(1f), tf.constant(1f));
            try (Session session =
                    new Session(graph, config().setAllowSoftPlacement(false).build())) {
                session.runner().fetch("probe").run().close();
            }
        } catch (TensorFlowException e) {
            throw new Failure(
                    "TensorFlow cannot use GPU " + gpus.get(count - 1) + ". It needs a build with -Pgpu. "
                            + CudaLibraries.TENSORFLOW.advice(),
                    e);
        }
    }

    /** Into how many bands of length attention deals a pass: padding costs a CPU dearly, and a GPU less than small products do. */
    int bands(int texts) {
        return gpus.isEmpty() ? Math.min(texts, MOST_BANDS) : 1;
    }

    static String scope(int device) {
        return "device" + device + "/";
    }

    Ops on(Graph graph, int device) {
        return Ops.create(graph).withDevice(spec(device));
    }

    /** Adds a copy of the definition for each device, under that device's scope. */
    void replicate(GraphDef definition, Graph graph) {
        for (int device = 0; device < count; device++) {
            String name = spec(device).toString();
            GraphDef.Builder placed = definition.toBuilder();
            placed.getNodeBuilderList().forEach(node -> forOneDnn(node).setDevice(name));
            graph.importGraphDef(placed.build(), "device" + device);
        }
    }

    /** oneDNN has a kernel only for the older form of the batched product, which the Java API does not build. */
    private static NodeDef.Builder forOneDnn(NodeDef.Builder node) {
        if (node.getOp().equals("BatchMatMulV3")) {
            node.setOp("BatchMatMulV2").putAttr("T", node.getAttrOrThrow("Ta"));
            List.of("Ta", "Tb", "Tout").forEach(node::removeAttr);
        }
        return node;
    }

    Operand<TFloat32> find(Graph graph, int device, String name) {
        return graph.operationOrThrow(scope(device) + name).output(0);
    }

    Session open(Graph graph) {
        return new Session(graph, config().build());
    }

    private ConfigProto.Builder config() {
        boolean cuda = !gpus.isEmpty();
        // One operation at a time on a device keeps the order of sums, and so the result, the same in every run.
        ConfigProto.Builder config = ConfigProto.newBuilder()
                .setUsePerSessionThreads(true)
                .setInterOpParallelismThreads(count)
                .setAllowSoftPlacement(cuda)
                .putDeviceCount("CPU", cuda ? 1 : count)
                .putDeviceCount("GPU", cuda ? Collections.max(gpus) + 1 : 0);
        config.getGpuOptionsBuilder().setAllowGrowth(true);
        // The graph optimisers take seconds, and would merge recomputed activations with the first ones.
        config.getGraphOptionsBuilder().getRewriteOptionsBuilder().setDisableMetaOptimizer(true);
        config.getGraphOptionsBuilder().getOptimizerOptionsBuilder().setOptLevel(OptimizerOptions.Level.L0);
        return config;
    }

    private DeviceSpec spec(int device) {
        return DeviceSpec.newBuilder()
                .deviceType(gpus.isEmpty() ? DeviceSpec.DeviceType.CPU : DeviceSpec.DeviceType.GPU)
                .deviceIndex(gpus.isEmpty() ? device : gpus.get(device))
                .build();
    }
}
