package dev.assay.scorer.engine;

import dev.assay.scorer.text.Tokens;
import io.micrometer.core.instrument.DistributionSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Runs each window alone on the calling thread: no padding, no neighbours, and no threads waiting for each other. */
record CpuEngine(Device device, int window, DistributionSummary fill) implements Engine {
    @Override
    public List<CompletableFuture<float[]>> run(String text, Tokens tokens) {
        List<CompletableFuture<float[]>> vectors = new ArrayList<>();
        for (int[] ids : tokens.windows()) {
            vectors.add(CompletableFuture.completedFuture(device.run(List.of(ids))[0]));
            fill.record(1);
        }
        return vectors;
    }

    @Override
    public void close() {
        device.close();
    }
}
