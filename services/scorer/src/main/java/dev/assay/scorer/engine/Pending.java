package dev.assay.scorer.engine;

import dev.assay.core.Failure;
import dev.assay.core.Progress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;

/** Waits for asynchronous work, and throws what the work threw. */
public final class Pending {
    private Pending() {}

    public static <T> T await(Future<T> work) {
        try {
            return work.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException cause) {
                throw cause;
            }
            throw new Failure("Scoring stopped: " + Failure.describe(e), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("Scoring was interrupted.", e);
        }
    }

    /** The result for each text, in order, with at most {@code window} unfinished. */
    public static <T> List<T> all(
            List<String> texts,
            Function<String, CompletableFuture<T>> start,
            int window,
            String step,
            Progress progress) {
        List<T> results = new ArrayList<>(texts.size());
        Deque<CompletableFuture<T>> running = new ArrayDeque<>();
        Iterator<String> waiting = texts.iterator();
        while (results.size() < texts.size()) {
            while (running.size() < window && waiting.hasNext()) {
                running.add(start.apply(waiting.next()));
            }
            results.add(await(running.remove()));
            progress.update(step, results.size(), texts.size(), "texts");
        }
        return results;
    }
}
