package dev.assay.scorer.training.tensorflow;

import dev.assay.messages.training.Recipe;
import dev.assay.scorer.architecture.Architecture;
import dev.assay.scorer.architecture.Weight;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The weights of a network, and which of them a recipe tunes. */
public final class Parameters {
    private static final String DOWN = ".lora_down";
    private static final String UP = ".lora_up";

    private final Set<Weight> model = new LinkedHashSet<>();
    private final Set<Weight> tuned = new LinkedHashSet<>();
    private final Map<Weight, Adapter> adapters = new LinkedHashMap<>();
    private final int tunedLayers;

    /** LoRA (Hu et al. 2021): the weight acts as {@code weight + scale * up * down}. */
    record Adapter(Weight down, Weight up, float scale) {}

    public Parameters(Architecture architecture, Objective objective, Recipe recipe) {
        int layers = architecture.layers();
        tunedLayers = recipe.tune() == Recipe.Tuning.TOP ? Math.min(recipe.layers(), layers) : layers;
        model.addAll(Architecture.weights(architecture::encode));
        if (recipe.tune() == Recipe.Tuning.ALL) {
            tuned.addAll(model);
        }
        for (int index = layers - tunedLayers; index < layers; index++) {
            int layer = index;
            for (Weight weight : Architecture.weights(ops -> architecture.layer(ops, layer, true))) {
                if (recipe.tune() != Recipe.Tuning.LORA) {
                    tuned.add(weight);
                } else if (weight.shape().size() == 2) {
                    adapt(weight, recipe);
                }
            }
        }
        if (recipe.tune() == Recipe.Tuning.TOP) {
            tuned.addAll(Architecture.weights(ops -> architecture.finish(ops, true)));
        }
        model.addAll(objective.weights(architecture));
        if (!(objective instanceof Objective.NextToken) || recipe.tune() == Recipe.Tuning.ALL) {
            tuned.addAll(objective.weights(architecture));
        }
    }

    private void adapt(Weight weight, Recipe recipe) {
        Adapter adapter = new Adapter(
                Weight.of(
                        weight.name() + DOWN, recipe.loraRank(), weight.shape().get(1)),
                Weight.of(weight.name() + UP, weight.shape().get(0), recipe.loraRank()),
                (float) (recipe.loraAlpha() / recipe.loraRank()));
        adapters.put(weight, adapter);
        tuned.add(adapter.down());
        tuned.add(adapter.up());
    }

    /** The weights of the finished model: no adapters. */
    public List<Weight> model() {
        return List.copyOf(model);
    }

    public List<Weight> tuned() {
        return List.copyOf(tuned);
    }

    public List<Weight> all() {
        return Stream.concat(model.stream(), tuned.stream()).distinct().toList();
    }

    /** How many layers the backward pass goes through. */
    public int tunedLayers() {
        return tunedLayers;
    }

    boolean tunes(Weight weight) {
        return tuned.contains(weight);
    }

    Optional<Adapter> adapter(Weight weight) {
        return Optional.ofNullable(adapters.get(weight));
    }

    /** Where training starts: the model's weights as given, and adapters that change nothing yet. */
    public Function<Weight, float[]> initial(Function<Weight, float[]> given, long seed) {
        return weight -> {
            if (model.contains(weight)) {
                return given.apply(weight);
            }
            float[] values = new float[(int) weight.size()];
            if (weight.name().endsWith(DOWN)) {
                Random random = new Random(seed * 31 + weight.name().hashCode());
                double bound = 1 / Math.sqrt(weight.shape().get(1));
                for (int i = 0; i < values.length; i++) {
                    values[i] = (float) random.nextDouble(-bound, bound);
                }
            }
            return values;
        };
    }

    /** The finished model's values of a weight: tuned or as given, with its adapter folded in. */
    public float[] merged(Weight weight, Function<Weight, float[]> given, Function<Weight, float[]> learnt) {
        float[] values = (tunes(weight) ? learnt : given).apply(weight);
        adapter(weight).ifPresent(adapter -> {
            float[] up = learnt.apply(adapter.up());
            float[] down = learnt.apply(adapter.down());
            int rank = adapter.down().shape().get(0);
            int columns = weight.shape().get(1);
            for (int cell = 0; cell < up.length; cell++) {
                float factor = adapter.scale() * up[cell];
                int row = cell / rank * columns;
                int from = cell % rank * columns;
                for (int column = 0; column < columns; column++) {
                    values[row + column] += factor * down[from + column];
                }
            }
        });
        return values;
    }
}
