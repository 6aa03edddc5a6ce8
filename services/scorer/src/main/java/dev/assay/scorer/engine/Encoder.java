package dev.assay.scorer.engine;

import dev.assay.core.Progress;
import dev.assay.scorer.text.Reading;
import dev.assay.scorer.text.Tokenizer;
import dev.assay.scorer.text.Tokens;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** Turns texts into vectors, using all cores or filling batches by itself. Safe for several threads. */
public final class Encoder implements AutoCloseable {
    private final Tokenizer tokenizer;
    private final Reading reading;
    private final Engine engine;
    private final Supplier<EmbeddingCache> cache;
    private final Executor workers;

    Encoder(Tokenizer tokenizer, Reading reading, Engine engine, Supplier<EmbeddingCache> cache, Executor workers) {
        this.tokenizer = tokenizer;
        this.reading = reading;
        this.engine = engine;
        this.cache = cache;
        this.workers = workers;
    }

    /**
     * Returns at once. The caller bounds what is in flight, by {@link #window()}.
     *
     * @param cached whether to look in, and add to, the disk cache
     */
    public CompletableFuture<Embedding> embed(String text, boolean cached) {
        return CompletableFuture.completedFuture(text)
                .thenComposeAsync(own -> cached ? cache.get().through(own, this::compute) : compute(own), workers);
    }

    /** The vector of each text, in order, through the disk cache. */
    public List<float[]> embedAll(List<String> texts, Progress progress) {
        return Pending.all(
                texts, text -> embed(text, true).thenApply(Embedding::values), window(), "Embedding", progress);
    }

    /** How many texts must be in flight to keep the engine busy. */
    public int window() {
        return engine.window();
    }

    private CompletableFuture<Embedding> compute(String text) {
        Tokens tokens = tokenizer.read(text, reading);
        List<CompletableFuture<float[]>> vectors = engine.run(text, tokens);
        return CompletableFuture.allOf(vectors.toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> Embedding.of(
                        tokens, vectors.stream().map(CompletableFuture::join).toList()));
    }

    /** Waits for arithmetic in progress; texts that have not started fail. */
    @Override
    public void close() {
        engine.close();
        tokenizer.close();
    }
}
