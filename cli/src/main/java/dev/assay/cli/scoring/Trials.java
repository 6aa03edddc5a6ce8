package dev.assay.cli.scoring;

import dev.assay.core.Progress;
import dev.assay.core.Setting;
import dev.assay.core.Settings;
import dev.assay.scorer.engine.EngineSettings;
import dev.assay.scorer.engine.Engines;
import dev.assay.scorer.engine.Pending;
import dev.assay.scorer.model.ScoringModel;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Times a model in this process, under the user's settings and then under others that may suit the machine. */
final class Trials {
    /** {@code padding} is a share of all tokens that the engine ran. */
    record Rate(
            String settings,
            double documentsPerSecond,
            double tokensPerSecond,
            double padding,
            double hoursPerBillion) {}

    private final Settings settings;
    private final List<String> texts;
    private final Duration length;
    private final Progress progress;
    private long sent;

    Trials(Settings settings, List<String> texts, Duration length, Progress progress) {
        this.settings = settings;
        this.texts = texts;
        this.length = length;
        this.progress = progress;
    }

    static Rate best(List<Rate> rates) {
        return Collections.max(rates, Comparator.comparingDouble(Rate::tokensPerSecond));
    }

    List<Rate> of(Path model) {
        List<Map<String, String>> candidates = candidates(model);
        List<Rate> rates = new ArrayList<>();
        for (Map<String, String> candidate : candidates) {
            progress.update("Timing", rates.size(), candidates.size(), "settings");
            rates.add(time(model, candidate));
        }
        progress.update("Timing", rates.size(), candidates.size(), "settings");
        return rates;
    }

    private List<Map<String, String>> candidates(Path folder) {
        Engines engines = new Engines(settings, new SimpleMeterRegistry());
        boolean encodes = ScoringModel.encodes(folder);
        if (encodes && engines.remote()) {
            return varying(EngineSettings.REQUESTS, 2, 8, 32);
        }
        if (encodes && !EngineSettings.gpus(settings).isEmpty()) {
            return varying(EngineSettings.BATCH_TOKENS, 8192, 32_768, 131_072);
        }
        // Half of the threads may be as fast where two share a core.
        List<Map<String, String>> candidates =
                new ArrayList<>(varying(EngineSettings.THREADS, engines.threads(), Math.max(1, engines.threads() / 2)));
        if (encodes) {
            candidates.add(Map.of(EngineSettings.PRECISION.name(), "fp32"));
            candidates.add(Map.of(EngineSettings.PRECISION.name(), "fp32", EngineSettings.BATCH_TOKENS.name(), "1024"));
        }
        return candidates;
    }

    private static List<Map<String, String>> varying(Setting setting, int... values) {
        return Arrays.stream(values)
                .distinct()
                .mapToObj(value -> Map.of(setting.name(), Integer.toString(value)))
                .toList();
    }

    private Rate time(Path folder, Map<String, String> candidate) {
        Engines engines = new Engines(settings.with(candidate), new SimpleMeterRegistry());
        try (ScoringModel model = ScoringModel.load(folder, engines)) {
            int size = ScoringModel.encodes(folder) ? 1 : model.textsPerRequest();
            score(model, size, length.dividedBy(2));
            Function<String, Double> count = name -> engines.meters().get(name).counters().stream()
                    .mapToDouble(Counter::count)
                    .sum();
            double earlierTokens = count.apply("assay.tokens");
            double earlierPadding = count.apply("assay.padding.tokens");
            long start = System.nanoTime();
            long documents = score(model, size, length);
            double seconds = (System.nanoTime() - start) / 1e9;
            double tokens = count.apply("assay.tokens") - earlierTokens;
            double padding = count.apply("assay.padding.tokens") - earlierPadding;
            String flags = new TreeMap<>(candidate)
                    .entrySet().stream()
                            .map(setting -> "--" + setting.getKey() + " " + setting.getValue())
                            .collect(Collectors.joining(" "));
            return new Rate(
                    flags,
                    documents / seconds,
                    tokens / seconds,
                    padding / Math.max(1, tokens + padding),
                    1e9 / (documents / seconds) / 3600);
        }
    }

    /** Keeps the engine full for a while, waits for the rest, and gives the number of texts. */
    private long score(ScoringModel model, int size, Duration time) {
        long first = sent;
        long end = System.nanoTime() + time.toNanos();
        Deque<CompletableFuture<?>> running = new ArrayDeque<>();
        do {
            // The number keeps a text that comes round again from counting as a repeat.
            List<String> batch = Stream.generate(() -> sent + " " + texts.get((int) (sent++ % texts.size())))
                    .limit(size)
                    .toList();
            running.add(model.scoreAll(batch, false, false));
            if (running.size() * size >= model.window()) {
                Pending.await(running.remove());
            }
        } while (System.nanoTime() - end < 0);
        running.forEach(Pending::await);
        return sent - first;
    }
}
