package dev.assay.scorer.training;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.core.FolderStore;
import dev.assay.core.Json;
import dev.assay.core.Progress;
import dev.assay.core.Settings;
import dev.assay.core.Sha256;
import dev.assay.core.Store;
import dev.assay.messages.Outcome;
import dev.assay.messages.scoring.Score;
import dev.assay.messages.training.Training;
import dev.assay.messages.training.Training.Preference;
import dev.assay.messages.training.TrainingReport;
import dev.assay.scorer.TestModels;
import dev.assay.scorer.architecture.Checkpoint;
import dev.assay.scorer.engine.Engines;
import dev.assay.scorer.hub.Hub;
import dev.assay.scorer.model.ScoringModel;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A trainer with a store of its own. Options are a request's or a recipe's JSON names and their values, in turn. */
final class TestTrainer {
    private static final String USUAL = """
            {"tune": "all", "layers": 1, "lora_rank": 2, "lora_alpha": 4, "learning_rate": 0.003, "weight_decay": 0.01,
             "warmup": 0.2, "clip": 1, "epochs": 2, "batch_size": 4, "accumulation": 2, "dropout": true, "eval_every": 3,
             "held_out": 0, "devices": 1, "max_chars": 100000}""";

    final Store store;
    final Engines engines;
    private final Trainer trainer;
    Progress progress = Progress.NONE;

    record Model(Path folder, TrainingReport report) {
        List<Double> losses() {
            return report.curve().stream()
                    .map(TrainingReport.Point::loss)
                    .filter(Objects::nonNull)
                    .toList();
        }

        String weightsDigest() {
            return Sha256.of(folder.resolve(Checkpoint.WEIGHTS));
        }
    }

    TestTrainer(Path storeFolder, Path cache) {
        store = new FolderStore(storeFolder);
        engines = TestModels.engines(cache, "precision", "fp32");
        trainer = new Trainer(store, Settings.of(Map.of("cache", cache.toString())), engines, Hub.fromEnvironment());
    }

    /** Pairs in which the text with the smaller share of spam is better, by a clear margin: better and worse in turn. */
    static List<String> proseOverSpam(int pairs) {
        Pattern spam = Pattern.compile("\\b(buy|cheap|now|click|free|offer|best|deal|win|cash|login|cart)\\b");
        List<String> sorted = TestModels.texts(2 * pairs, 1).stream()
                .sorted(Comparator.comparingDouble(
                        text -> (double) spam.matcher(text).results().count() / text.split(" ", -1).length))
                .toList();
        return IntStream.range(0, 2 * pairs)
                .mapToObj(i -> sorted.get(i / 2 + i % 2 * pairs))
                .toList();
    }

    /** {@code texts} are better and worse in turn. */
    Model scorer(Path base, List<String> texts, Object... options) throws InterruptedException {
        List<Preference> pairs = IntStream.range(0, texts.size() / 2)
                .mapToObj(pair -> new Preference(2 * pair, 2 * pair + 1))
                .toList();
        ObjectNode request = request(base, options)
                .put("texts", lines(texts))
                .put("pairs", store.put(Json.bytes(new Training.Pairs(pairs, List.of()))));
        return model(trainer.scorer(Json.read(request, Training.ScorerRequest.class), progress));
    }

    Model critic(Path base, List<Training.Conversation> conversations, Object... options) throws InterruptedException {
        ObjectNode request = request(base, options).put("conversations", lines(conversations));
        return model(trainer.critic(Json.read(request, Training.CriticRequest.class), progress));
    }

    double[] rewards(Path model, List<String> texts) {
        try (ScoringModel loaded = ScoringModel.load(model, engines)) {
            return loaded.scoreAll(texts, false, false).join().stream()
                    .mapToDouble(
                            outcome -> ((Outcome.Done<Score>) outcome).result().reward())
                    .toArray();
        }
    }

    private ObjectNode request(Path base, Object... options) {
        ObjectNode request = Json.read(USUAL.getBytes(UTF_8), ObjectNode.class);
        for (int i = 0; i < options.length; i += 2) {
            request.set((String) options[i], Json.tree(options[i + 1]));
        }
        request.set("recipe", request.deepCopy());
        return request.set("base", Json.tree(new Training.Base("./base", store.putFolder(base))));
    }

    private String lines(List<?> values) {
        return store.put(values.stream()
                .map(Json::text)
                .collect(Collectors.joining("\n"))
                .getBytes(UTF_8));
    }

    private Model model(Training.Trained trained) {
        return new Model(store.folder(trained.model()), trained.report());
    }
}
