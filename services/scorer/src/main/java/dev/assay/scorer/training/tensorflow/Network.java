package dev.assay.scorer.training.tensorflow;

import dev.assay.core.Failure;
import dev.assay.messages.training.Recipe;
import dev.assay.scorer.architecture.Architecture;
import dev.assay.scorer.architecture.Weight;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.tensorflow.Graph;
import org.tensorflow.Operand;
import org.tensorflow.Result;
import org.tensorflow.Session;
import org.tensorflow.exceptions.TFResourceExhaustedException;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/** A transformer in TensorFlow with its optimiser, data-parallel over the devices. For one thread at a time. */
public final class Network implements AutoCloseable {
    private static final long VALUES_PER_LOAD = 1 << 26;

    private final Parameters parameters;
    private final Recipe recipe;
    private final Devices devices;
    private final int bands;
    private final Graph graph;
    private final AdamW optimiser;
    private final Session session;
    private final ExecutorService threads;

    /** What there is of each tuned weight; together they are the whole state of training. */
    public enum Slot {
        VALUE,
        FIRST_MOMENT,
        SECOND_MOMENT
    }

    /** Means over the terms of the loss. */
    public record Evaluation(double loss, double accuracy) {}

    public Network(
            Architecture architecture, Objective objective, Parameters parameters, Recipe recipe, Devices devices) {
        NativeRuntime.load();
        this.parameters = parameters;
        this.recipe = recipe;
        this.devices = devices;
        bands = devices.bands(recipe.batchSize() * (objective instanceof Objective.NextToken ? 1 : 2));
        graph = new Graph();
        devices.replicate(Tower.define(architecture, objective, parameters, recipe, bands), graph);
        optimiser = new AdamW(graph, devices, parameters.tuned(), recipe);
        parameters.all().forEach(weight -> loader(Slot.VALUE, weight));
        for (Weight weight : parameters.tuned()) {
            loader(Slot.FIRST_MOMENT, weight);
            loader(Slot.SECOND_MOMENT, weight);
        }
        session = devices.open(graph);
        threads = Executors.newFixedThreadPool(devices.count());
    }

    /** Sets every weight, and forgets all steps. */
    public void start(Function<Weight, float[]> values) {
        load(Slot.VALUE, parameters.all(), values);
        optimiser.reset(session);
    }

    /** Sets a slot of every tuned weight. */
    public void restore(Slot slot, Function<Weight, float[]> values) {
        load(slot, parameters.tuned(), values);
    }

    /** Hands over a slot of every tuned weight. */
    public void save(Slot slot, BiConsumer<Weight, float[]> values) {
        Session.Runner runner = session.runner();
        parameters.tuned().forEach(weight -> runner.fetch(variable(slot, weight, 0)));
        try (Result result = runner.run()) {
            for (int index = 0; index < result.size(); index++) {
                values.accept(parameters.tuned().get(index), Feeds.values(result.get(index)));
            }
        }
    }

    /**
     * Takes step {@code step}, counted from 1.
     *
     * @return the mean loss before the step; NaN, with the weights unchanged, if it or its gradient is not finite
     */
    public double step(int step, double rate, List<Example> examples) throws InterruptedException {
        long stepSeed = new SplittableRandom(recipe.seed() * 1_000_003 + step).nextLong();
        double loss = passes(
                examples, stepSeed, feeds -> feeds.target(Tower.ACCUMULATE).run(Tower.LOSS))[0];
        long terms = terms(examples);
        return Double.isFinite(loss) && optimiser.update(session, step, rate, terms) ? loss / terms : Double.NaN;
    }

    public Evaluation evaluate(List<Example> examples) throws InterruptedException {
        double[] sums = passes(examples, 0, feeds -> feeds.run(Tower.EVALUATED_LOSS, Tower.RIGHT));
        return new Evaluation(sums[0] / terms(examples), sums[1] / terms(examples));
    }

    /** Runs the examples in passes of similar length, dealt to the devices in turn, and adds up what they fetch. */
    private double[] passes(List<Example> examples, long seed, Function<Feeds, List<float[]>> run)
            throws InterruptedException {
        List<Example> sorted = examples.stream()
                .sorted(Comparator.comparingInt(Example::longest))
                .toList();
        int size = recipe.batchSize();
        List<Future<double[]>> shares = IntStream.range(0, devices.count())
                .mapToObj(device -> threads.submit(() -> {
                    double[] sums = new double[2];
                    for (int from = device * size;
                            from < sorted.size() && !Thread.currentThread().isInterrupted();
                            from += devices.count() * size) {
                        try (Feeds feeds = new Feeds(session, Devices.scope(device))) {
                            List<Example> pass = sorted.subList(from, Math.min(from + size, sorted.size()));
                            List<float[]> fetched =
                                    run.apply(PassInputs.feed(feeds, pass, bands, seed + 0x9E3779B97F4A7C15L * from));
                            for (int index = 0; index < fetched.size(); index++) {
                                sums[index] += fetched.get(index)[0];
                            }
                        }
                    }
                    return sums;
                }))
                .toList();
        double[] total = new double[2];
        try {
            for (Future<double[]> share : shares) {
                double[] sums = share.get();
                Arrays.setAll(total, index -> total[index] + sums[index]);
            }
        } catch (ExecutionException e) {
            throw new Failure(
                    e.getCause() instanceof TFResourceExhaustedException
                            ? "Training ran out of memory. Use --recompute, or lower --batch-size or --max-tokens."
                            : "Training failed in TensorFlow: " + Failure.describe(e),
                    e);
        }
        return total;
    }

    private void loader(Slot slot, Weight weight) {
        String name = slot + "." + weight.name();
        Operand<TFloat32> given = Ops.create(graph).withName("given." + name).placeholder(TFloat32.class);
        for (int device = 0; device < copies(slot); device++) {
            devices.on(graph, device)
                    .withName("load" + device + "." + name)
                    .assign(
                            graph.operationOrThrow(variable(slot, weight, device))
                                    .<TFloat32>output(0),
                            given);
        }
    }

    /** In groups, so that the weights are never in memory twice. */
    private void load(Slot slot, List<Weight> weights, Function<Weight, float[]> values) {
        for (int next = 0; next < weights.size(); ) {
            try (Feeds feeds = new Feeds(session, "")) {
                for (long loaded = 0; next < weights.size() && loaded < VALUES_PER_LOAD; next++) {
                    Weight weight = weights.get(next);
                    String name = slot + "." + weight.name();
                    feeds.floats("given." + name, values.apply(weight), weight.dimensions());
                    IntStream.range(0, copies(slot)).forEach(device -> feeds.target("load" + device + "." + name));
                    loaded += weight.size();
                }
                feeds.run();
            }
        }
    }

    private int copies(Slot slot) {
        return slot == Slot.VALUE ? devices.count() : 1;
    }

    private static String variable(Slot slot, Weight weight, int device) {
        return switch (slot) {
            case VALUE -> Devices.scope(device) + Tower.value(weight);
            case FIRST_MOMENT -> AdamW.first(weight);
            case SECOND_MOMENT -> AdamW.second(weight);
        };
    }

    private static long terms(List<Example> examples) {
        return examples.stream().mapToLong(Example::terms).sum();
    }

    @Override
    public void close() {
        threads.shutdownNow();
        session.close();
        graph.close();
    }
}
