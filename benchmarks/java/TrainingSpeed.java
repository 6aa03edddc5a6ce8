import dev.assay.core.Json;
import dev.assay.messages.training.Recipe;
import dev.assay.scorer.architecture.Checkpoint;
import dev.assay.scorer.training.tensorflow.Devices;
import dev.assay.scorer.training.tensorflow.Example;
import dev.assay.scorer.training.tensorflow.Network;
import dev.assay.scorer.training.tensorflow.Objective;
import dev.assay.scorer.training.tensorflow.Parameters;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * Times steps of fine-tuning after the first, and prints their seconds. Arguments: a classifier's folder, a file of
 * token ids by step, pair and side, and a recipe as JSON.
 */
public final class TrainingSpeed {
    public static void main(String[] arguments) throws Exception {
        Checkpoint checkpoint = Checkpoint.open(Path.of(arguments[0]));
        int[][][][] steps = Json.read(Files.readAllBytes(Path.of(arguments[1])), int[][][][].class);
        Recipe recipe = Json.MAPPER.readValue(arguments[2], Recipe.class);
        Objective objective = new Objective.Classifier();
        Parameters parameters = new Parameters(checkpoint.architecture(), objective, recipe);
        Devices devices = new Devices(List.of(), recipe.devices());
        try (Network network = new Network(checkpoint.architecture(), objective, parameters, recipe, devices)) {
            network.start(parameters.initial(checkpoint::read, 0));
            long start = 0;
            for (int step = 1; step <= steps.length; step++) {
                List<Example> pairs = Arrays.stream(steps[step - 1])
                        .map(pair -> Example.pair(pair[0], pair[1], new float[0]))
                        .toList();
                if (!Double.isFinite(network.step(step, recipe.learningRate(), pairs))) {
                    throw new IllegalStateException("The loss is not finite.");
                }
                start = step == 1 ? System.nanoTime() : start;
            }
            System.out.println((System.nanoTime() - start) / 1e9);
        }
    }
}
