package dev.assay.scorer.training;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.OperatingSystemMXBean;
import dev.assay.core.BadInput;
import dev.assay.messages.training.Recipe;
import dev.assay.scorer.architecture.Architecture;
import dev.assay.scorer.architecture.Weight;
import dev.assay.scorer.training.tensorflow.Devices;
import dev.assay.scorer.training.tensorflow.Example;
import dev.assay.scorer.training.tensorflow.Parameters;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * The bytes that fine-tuning takes on the CPU, or on its first GPU, at its longest examples.
 *
 * @param state gradients and the optimiser's two moments
 */
record MemoryEstimate(double weights, double state, double activations) {
    private static final double GB = 1e9;
    private static final double RUNTIME = GB;

    /** How many tensors of each shape a layer keeps for its backward pass. */
    private static final int OF_WIDTH = 22;

    private static final int OF_INNER_WIDTH = 4;
    private static final int OF_ATTENTION = 3;

    /** The layer that the backward pass is in holds its gradients too. */
    private static final int LAYERS_AT_WORK = 1;

    private static final int OF_VOCABULARY = 6;

    static MemoryEstimate of(
            Architecture architecture, Parameters parameters, Recipe recipe, List<Example> examples, Devices devices) {
        int copies = devices.gpus().isEmpty() ? devices.count() : 1;
        List<Example> pass = examples.stream()
                .sorted(Comparator.comparingInt(Example::tokens).reversed())
                .limit(recipe.batchSize())
                .toList();
        double tokens = pass.stream().mapToDouble(Example::tokens).sum();
        double texts =
                pass.stream().mapToDouble(example -> example.texts().size()).sum();
        double longest = pass.stream().mapToDouble(Example::longest).max().orElse(0);
        double targets = (double) pass.size()
                * examples.stream()
                        .mapToInt(example -> example.targets().length)
                        .max()
                        .orElse(0);
        double layer = tokens * (OF_WIDTH * architecture.width() + OF_INNER_WIDTH * architecture.innerWidth())
                + OF_ATTENTION * texts * architecture.attention().heads() * longest * longest;
        double kept = recipe.recompute()
                ? layer + parameters.tunedLayers() * tokens * architecture.width()
                : parameters.tunedLayers() * layer;
        double activations = kept + LAYERS_AT_WORK * layer + OF_VOCABULARY * targets * architecture.vocabulary();
        return new MemoryEstimate(
                Float.BYTES * size(parameters.all()) * copies,
                Float.BYTES * size(parameters.tuned()) * (2 + copies),
                Float.BYTES * activations * copies);
    }

    double total() {
        return RUNTIME + weights + state + activations;
    }

    /** @throws BadInput with the flags that would help, if the job takes more than the recipe or the machine allows */
    void require(Recipe recipe, Devices devices) {
        double limit = recipe.memoryGb() > 0
                ? recipe.memoryGb() * GB
                : devices.gpus().isEmpty() ? machine() : gpu(devices.gpus().get(0));
        if (total() <= limit) {
            return;
        }
        List<String> remedies = new ArrayList<>();
        if (RUNTIME + weights + state < limit) {
            remedies.addAll(recipe.recompute() ? List.of() : List.of("--recompute"));
            remedies.addAll(
                    recipe.batchSize() == 1 ? List.of() : List.of("--batch-size 1 with a higher --accumulation"));
            remedies.add("a lower --max-tokens");
        }
        if (RUNTIME + weights < limit && recipe.tune() != Recipe.Tuning.LORA) {
            remedies.add("--tune lora");
            remedies.add("--tune top with few --layers");
        }
        remedies.add("a smaller --base");
        throw new BadInput(String.format(
                Locale.ROOT,
                "This training needs about %.1f GB (weights %.1f, gradients and optimiser %.1f, activations %.1f) and may"
                        + " use %.1f GB. Try %s. --memory-gb sets the limit.",
                total() / GB,
                weights / GB,
                state / GB,
                activations / GB,
                limit / GB,
                String.join(", ", remedies)));
    }

    private static double size(List<Weight> weights) {
        return weights.stream().mapToDouble(Weight::size).sum();
    }

    /** In a container, its limit. */
    private static double machine() {
        return (double)
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    }

    /** TensorFlow does not tell before it allocates. Where the driver does not either, nothing is refused. */
    private static double gpu(int number) {
        ProcessBuilder query = new ProcessBuilder(
                "nvidia-smi", "--id=" + number, "--query-gpu=memory.total", "--format=csv,noheader,nounits");
        try (InputStream answer = query.redirectErrorStream(true).start().getInputStream()) {
            return Double.parseDouble(new String(answer.readAllBytes(), UTF_8)) * (1 << 20);
        } catch (IOException | NumberFormatException e) {
            return Double.POSITIVE_INFINITY;
        }
    }
}
