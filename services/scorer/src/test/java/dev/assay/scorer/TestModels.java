package dev.assay.scorer;

import dev.assay.core.BadInput;
import dev.assay.core.Failure;
import dev.assay.core.Progress;
import dev.assay.core.Settings;
import dev.assay.scorer.engine.Engines;
import dev.assay.scorer.hub.Hub;
import dev.assay.scorer.model.FastScorer;
import dev.assay.scorer.model.ModelWriter;
import dev.assay.testing.Needs;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Models and texts that tests share. */
public final class TestModels {
    public static final String MINI_LM = Hub.DEFAULT_MODEL;

    /** For native libraries, which are slow to unpack. */
    public static final Path CACHE = Settings.of(Map.of()).cache();

    private static final List<String> PROSE = List.of(
            "the river carries silt down to the plain because the slope is steep and the rain is heavy in spring"
                    .split(" ", -1));
    private static final List<String> SPAM =
            List.of("buy cheap now click free offer best deal win cash login cart".split(" ", -1));

    private TestModels() {}

    /** {@code settings} are names and values in turn. */
    public static Engines engines(Path cache, String... settings) {
        Map<String, String> values = new HashMap<>(Map.of("cache", cache.toString()));
        for (int i = 0; i < settings.length; i += 2) {
            values.put(settings[i], settings[i + 1]);
        }
        return new Engines(Settings.of(values), new SimpleMeterRegistry());
    }

    public static Path miniLm() {
        return fromHub(MINI_LM);
    }

    public static Path fromHub(String name) {
        try {
            return Hub.fromEnvironment().resolve(name, Progress.NONE);
        } catch (Failure | BadInput e) {
            return Needs.missing("the model " + name + " (" + e.getMessage() + ")");
        }
    }

    /** Writes a fast tier that prefers longer texts. */
    public static Path fast(Path folder) {
        new ModelWriter(engines(folder)).saveFast(folder, "none", FastScorer.length(), texts(50, 0));
        return folder;
    }

    /** Distinct texts of 10 to 60 words, each with its own share of spam. */
    public static List<String> texts(int count, long seed) {
        Random random = new Random(seed);
        List<String> texts = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            double spam = random.nextDouble();
            texts.add(Stream.generate(() -> random.nextDouble() < spam ? SPAM : PROSE)
                    .limit(10 + random.nextInt(51))
                    .map(words -> words.get(random.nextInt(words.size())))
                    .collect(Collectors.joining(" ", "", ".")));
        }
        return texts;
    }
}
