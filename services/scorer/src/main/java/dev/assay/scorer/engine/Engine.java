package dev.assay.scorer.engine;

import dev.assay.scorer.text.Tokens;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Whatever does a transformer's arithmetic. */
interface Engine extends AutoCloseable {
    /** A vector for each window of the text. A CPU engine computes on the calling thread. */
    List<CompletableFuture<float[]>> run(String text, Tokens tokens);

    /** How many texts must be in flight to keep it busy. */
    int window();

    @Override
    void close();
}
