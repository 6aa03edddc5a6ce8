package dev.assay.scorer.engine;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnxruntime.platform.Fp16Conversions;
import dev.assay.scorer.architecture.Checkpoint;
import dev.assay.scorer.architecture.Linear;
import dev.assay.scorer.architecture.Weight;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Puts a checkpoint's numbers into a graph, in the type and layout that its operators take. */
final class OnnxWeights {
    private final OnnxGraph graph;
    private final Checkpoint checkpoint;

    OnnxWeights(OnnxGraph graph, Checkpoint checkpoint) {
        this.graph = graph;
        this.checkpoint = checkpoint;
    }

    /** A matrix of bytes, with a scale and a zero point for each output. */
    record Quantised(String matrix, String scales, String zero) {}

    String of(Weight weight, DataType type) {
        return floats(checkpoint.read(weight), type, weight.dimensions());
    }

    String floats(float[] values, DataType type, long... dimensions) {
        boolean half = type == DataType.FLOAT16;
        ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(values.length, half ? 2 : 4))
                .order(ByteOrder.LITTLE_ENDIAN);
        if (half) {
            for (float value : values) {
                bytes.putShort(Fp16Conversions.floatToFp16(value));
            }
        } else {
            bytes.asFloatBuffer().put(values);
        }
        return graph.constant(type, bytes.array(), dimensions);
    }

    String transposed(Linear layer, DataType type) {
        float[] rows = checkpoint.read(layer.weight());
        float[] columns = new float[rows.length];
        for (int output = 0; output < layer.outputs(); output++) {
            for (int input = 0; input < layer.inputs(); input++) {
                columns[input * layer.outputs() + output] = rows[output * layer.inputs() + input];
            }
        }
        return floats(columns, type, layer.inputs(), layer.outputs());
    }

    /** Signed and unsigned bytes stand for the same numbers. */
    Quantised quantised(Linear layer, boolean signed) {
        float[] rows = checkpoint.read(layer.weight());
        int inputs = layer.inputs();
        int outputs = layer.outputs();
        int zero = signed ? 0 : 128;
        byte[] columns = new byte[rows.length];
        float[] scales = new float[outputs];
        for (int output = 0; output < outputs; output++) {
            float largest = 1e-20f;
            for (int input = 0; input < inputs; input++) {
                largest = Math.max(largest, Math.abs(rows[output * inputs + input]));
            }
            scales[output] = largest / 127;
            for (int input = 0; input < inputs; input++) {
                columns[input * outputs + output] =
                        (byte) (Math.round(rows[output * inputs + input] / scales[output]) + zero);
            }
        }
        DataType type = signed ? DataType.INT8 : DataType.UINT8;
        return new Quantised(
                graph.constant(type, columns, inputs, outputs),
                floats(scales, DataType.FLOAT, outputs),
                graph.constant(type, new byte[] {(byte) zero}));
    }
}
