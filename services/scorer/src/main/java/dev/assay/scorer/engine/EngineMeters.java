package dev.assay.scorer.engine;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/** What engines report. */
record EngineMeters(Timer queueTime, DistributionSummary fill, Counter padding) {
    static EngineMeters in(MeterRegistry registry) {
        return new EngineMeters(
                Timer.builder("assay.queue.time")
                        .description("How long a text waited for a scoring thread")
                        .serviceLevelObjectives(LongStream.of(1, 5, 10, 25, 50, 100, 250, 500, 1000, 5000, 30_000)
                                .mapToObj(Duration::ofMillis)
                                .toArray(Duration[]::new))
                        .register(registry),
                DistributionSummary.builder("assay.batch.fill")
                        .description("A batch's real tokens as a share of its budget; 1 on a CPU")
                        .register(registry),
                Counter.builder("assay.padding.tokens")
                        .description("Padding that batches carried")
                        .register(registry));
    }

    /** The same threads, with each wait for them recorded. */
    Executor timing(Executor workers) {
        return work -> {
            long queued = System.nanoTime();
            workers.execute(() -> {
                queueTime.record(System.nanoTime() - queued, TimeUnit.NANOSECONDS);
                work.run();
            });
        };
    }
}
