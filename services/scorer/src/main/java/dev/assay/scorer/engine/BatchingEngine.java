package dev.assay.scorer.engine;

import dev.assay.core.Failure;
import dev.assay.scorer.engine.BatchQueue.Item;
import dev.assay.scorer.text.Tokens;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** Feeds devices from one {@link BatchQueue}, each on a thread of its own. */
final class BatchingEngine implements Engine {
    /** Enough waiting texts that most lengths fill a batch. */
    private static final int TOKENS_PER_WAITING_TEXT = 8;

    private final BatchQueue<CompletableFuture<float[]>> queue;
    private final List<Device> devices;
    private final int budget;
    private final Executor workers;
    private final DistributionSummary fill;
    private final Counter padding;
    private boolean closed;

    BatchingEngine(List<Device> devices, int budget, Duration longestWait, Executor workers, EngineMeters meters) {
        this.devices = devices;
        this.budget = budget;
        this.workers = workers;
        fill = meters.fill();
        padding = meters.padding();
        queue = new BatchQueue<>(budget, longestWait.toNanos());
    }

    BatchingEngine start() {
        for (Device device : devices) {
            Thread thread = new Thread(() -> feed(device), "scorer-device-" + devices.indexOf(device));
            thread.setDaemon(true);
            thread.start();
        }
        return this;
    }

    @Override
    public synchronized List<CompletableFuture<float[]>> run(String text, Tokens tokens) {
        if (closed) {
            throw closedFailure();
        }
        List<CompletableFuture<float[]>> vectors = new ArrayList<>();
        for (int[] ids : tokens.windows()) {
            CompletableFuture<float[]> vector = new CompletableFuture<>();
            queue.add(new Item<>(ids, System.nanoTime(), vector));
            vectors.add(vector);
        }
        notifyAll();
        return vectors;
    }

    @Override
    public int window() {
        return window(devices.size(), budget);
    }

    static int window(int devices, int budget) {
        return devices * Math.max(64, budget / TOKENS_PER_WAITING_TEXT);
    }

    private void feed(Device device) {
        try {
            for (List<Item<CompletableFuture<float[]>>> batch = next(); !batch.isEmpty(); batch = next()) {
                compute(device, batch);
            }
        } catch (InterruptedException e) {
            close();
        }
    }

    private synchronized List<Item<CompletableFuture<float[]>>> next() throws InterruptedException {
        while (!closed) {
            long now = System.nanoTime();
            List<Item<CompletableFuture<float[]>>> batch = queue.take(now);
            if (!batch.isEmpty()) {
                return batch;
            }
            TimeUnit.NANOSECONDS.timedWait(this, queue.deadline().orElse(now + TimeUnit.MINUTES.toNanos(1)) - now);
        }
        return List.of();
    }

    private void compute(Device device, List<Item<CompletableFuture<float[]>>> batch) {
        List<int[]> windows = batch.stream().map(Item::ids).toList();
        IntSummaryStatistics lengths =
                windows.stream().mapToInt(ids -> ids.length).summaryStatistics();
        int padded = lengths.getMax() * batch.size();
        try {
            float[][] vectors = device.run(windows);
            fill.record(Math.min(1, (double) lengths.getSum() / budget));
            padding.increment((double) (padded - lengths.getSum()));
            // What follows a vector is CPU work, which must not keep the device waiting.
            for (int i = 0; i < vectors.length; i++) {
                CompletableFuture<float[]> owner = batch.get(i).owner();
                float[] vector = vectors[i];
                workers.execute(() -> owner.complete(vector));
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            if (e instanceof Device.OutOfMemory && batch.size() > 1) {
                synchronized (this) {
                    queue.limit(padded / 2);
                }
                compute(device, batch.subList(0, batch.size() / 2));
                compute(device, batch.subList(batch.size() / 2, batch.size()));
            } else {
                batch.forEach(item -> item.owner().completeExceptionally(e));
            }
        }
    }

    private static Failure closedFailure() {
        return new Failure("The model was closed while it was scoring.");
    }

    @Override
    public void close() {
        List<Item<CompletableFuture<float[]>>> waiting;
        synchronized (this) {
            closed = true;
            waiting = queue.drain();
            notifyAll();
        }
        waiting.forEach(item -> item.owner().completeExceptionally(closedFailure()));
        devices.forEach(Device::close);
    }
}
