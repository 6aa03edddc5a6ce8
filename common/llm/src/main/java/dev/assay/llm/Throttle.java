package dev.assay.llm;

import dev.assay.core.Settings;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/** Bounds the calls at once and their rate. The bound shrinks under 429 and grows back with each success. */
final class Throttle {
    private final int most;
    private final double nanosPerCall;
    private final double nanosPerToken;
    private final ReentrantLock lock = new ReentrantLock(true);
    private final Condition room = lock.newCondition();
    private volatile double allowed;
    private final AtomicInteger running = new AtomicInteger();
    private long nextStart = System.nanoTime();
    private long lastCut = System.nanoTime();

    private Throttle(int most, long callsPerMinute, long tokensPerMinute) {
        this.most = most;
        this.allowed = most;
        this.nanosPerCall = callsPerMinute == 0 ? 0 : 60e9 / callsPerMinute;
        this.nanosPerToken = tokensPerMinute == 0 ? 0 : 60e9 / tokensPerMinute;
    }

    static Throttle from(Settings settings) {
        return new Throttle(
                LlmSettings.concurrency(settings),
                settings.whole(LlmSettings.CALLS_A_MINUTE, 0, 1_000_000_000),
                settings.whole(LlmSettings.TOKENS_A_MINUTE, 0, 1_000_000_000_000L));
    }

    /** Where one process calls a model through several servers, the gauges follow the first. */
    void showIn(MeterRegistry meters, String model) {
        Tags tags = Tags.of("model", model);
        if (meters.find("assay.llm.running").tags(tags).gauge() != null) {
            return;
        }
        meters.gauge("assay.llm.running", tags, running);
        meters.gauge("assay.llm.allowed", tags, this, throttle -> Math.floor(throttle.allowed));
    }

    /** Waits for a turn, and returns the time at which it came. */
    long enter(long tokens) throws InterruptedException {
        long wait;
        lock.lockInterruptibly();
        try {
            while (running.get() >= (int) allowed) {
                room.await();
            }
            running.incrementAndGet();
            long now = System.nanoTime();
            wait = Math.max(0, nextStart - now);
            nextStart = now + wait + (long) Math.max(nanosPerCall, nanosPerToken * tokens);
        } finally {
            lock.unlock();
        }
        try {
            TimeUnit.NANOSECONDS.sleep(wait);
        } catch (InterruptedException e) {
            leave(0, false);
            throw e;
        }
        return System.nanoTime();
    }

    void leave(long entered, boolean limited) {
        lock.lock();
        try {
            running.decrementAndGet();
            if (!limited) {
                allowed = Math.min(most, allowed + Math.max(1 / allowed, 0.1));
            } else if (entered - lastCut > 0) {
                // Calls that began before the last cut say nothing about the present bound.
                allowed = Math.max(1, allowed * 0.7);
                lastCut = System.nanoTime();
            }
            for (int free = (int) allowed - running.get(); free > 0 && lock.hasWaiters(room); free--) {
                room.signal();
            }
        } finally {
            lock.unlock();
        }
    }
}
