package dev.assay.methods.critique;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Makes a row's independent calls at the same time, as far as there are threads, and else one after another. */
public final class Together implements AutoCloseable {
    private final ThreadPoolExecutor spare;

    public Together(int spareThreads) {
        // With no queue, a task that finds no thread runs on its caller's: nested use cannot deadlock.
        spare = new ThreadPoolExecutor(
                0,
                spareThreads,
                30,
                TimeUnit.SECONDS,
                new SynchronousQueue<>(),
                task -> {
                    Thread thread = new Thread(task, "critique-call");
                    thread.setDaemon(true);
                    return thread;
                },
                (task, pool) -> task.run());
    }

    /** The results in the tasks' order. Waits for every task, also after one has thrown. */
    <T> List<T> all(List<Callable<T>> tasks) throws InterruptedException {
        List<FutureTask<T>> futures = tasks.stream().map(FutureTask::new).toList();
        List<T> results = new ArrayList<>();
        List<RuntimeException> thrown = new ArrayList<>();
        try {
            futures.stream().skip(1).forEach(spare::execute);
            futures.get(0).run();
            for (Future<T> future : futures) {
                try {
                    results.add(future.get());
                } catch (ExecutionException e) {
                    thrown.add(unchecked(e));
                }
            }
        } finally {
            futures.forEach(future -> future.cancel(true));
        }
        if (!thrown.isEmpty()) {
            // What stops the job outranks what only loses the row.
            throw thrown.stream()
                    .filter(e -> !(e instanceof Setback))
                    .findFirst()
                    .orElse(thrown.get(0));
        }
        return results;
    }

    private static RuntimeException unchecked(ExecutionException wrapper) throws InterruptedException {
        if (wrapper.getCause() instanceof InterruptedException interrupted) {
            throw interrupted;
        }
        return wrapper.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(wrapper);
    }

    @Override
    public void close() {
        spare.shutdownNow();
    }
}
