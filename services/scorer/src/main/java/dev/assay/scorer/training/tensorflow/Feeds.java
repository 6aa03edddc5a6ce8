package dev.assay.scorer.training.tensorflow;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.tensorflow.Result;
import org.tensorflow.Session;
import org.tensorflow.Tensor;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.ndarray.buffer.DataBuffers;
import org.tensorflow.types.TFloat32;
import org.tensorflow.types.TInt32;

/** One run of a graph, which frees the tensors that were fed to it. Names are relative to a scope. */
final class Feeds implements AutoCloseable {
    private final Session.Runner runner;
    private final String scope;
    private final List<Tensor> fed = new ArrayList<>();

    Feeds(Session session, String scope) {
        this.runner = session.runner();
        this.scope = scope;
    }

    Feeds floats(String name, float[] values, long... shape) {
        return feed(name, TFloat32.tensorOf(Shape.of(shape), DataBuffers.of(values, true, false)));
    }

    Feeds number(String name, double value) {
        return feed(name, TFloat32.scalarOf((float) value));
    }

    Feeds ints(String name, int[] values) {
        return feed(name, TInt32.tensorOf(Shape.of(values.length), DataBuffers.of(values, true, false)));
    }

    Feeds target(String name) {
        runner.addTarget(scope + name);
        return this;
    }

    List<float[]> run(String... fetches) {
        for (String name : fetches) {
            runner.fetch(scope + name);
        }
        try (Result result = runner.run()) {
            return IntStream.range(0, fetches.length)
                    .mapToObj(index -> values(result.get(index)))
                    .toList();
        }
    }

    static float[] values(Tensor tensor) {
        float[] values = new float[(int) tensor.shape().size()];
        ((TFloat32) tensor).copyTo(DataBuffers.of(values, false, false));
        return values;
    }

    private Feeds feed(String name, Tensor tensor) {
        fed.add(tensor);
        runner.feed(scope + name, tensor);
        return this;
    }

    @Override
    public void close() {
        fed.forEach(Tensor::close);
    }
}
