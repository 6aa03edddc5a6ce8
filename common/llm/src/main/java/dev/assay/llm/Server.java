package dev.assay.llm;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.core.Failure;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One model behind some endpoints. It outlasts passing faults, and tells a bad prompt from a broken server. */
final class Server {
    private static final Prompt PROBE = Prompt.of("", "Reply with OK.").withMaxTokens(16);
    private static final Duration RATE_LIMIT_PATIENCE = Duration.ofMinutes(10);
    private static final int RETRIES = 7;
    /** A server that has never answered is more likely misnamed than busy. */
    private static final int RETRIES_BEFORE_FIRST_ANSWER = 2;

    private final List<Endpoint> endpoints;
    private final List<String> urls;
    private final String model;
    private final Throttle throttle;
    private final MeterRegistry meters;
    private final ConcurrentMap<String, CountDownLatch> asking = new ConcurrentHashMap<>();
    private final AtomicLong turn = new AtomicLong();
    private final AtomicLong answered = new AtomicLong();
    private volatile Dialect learnt = Dialect.USUAL;

    Server(List<Endpoint> endpoints, String model, Throttle throttle, MeterRegistry meters) {
        this.endpoints = endpoints;
        this.urls = endpoints.stream().map(Endpoint::url).distinct().toList();
        this.model = model;
        this.throttle = throttle;
        this.meters = meters;
        throttle.showIn(meters, model);
    }

    List<String> urls() {
        return urls;
    }

    /** The digests of the prompts that are being asked now. */
    ConcurrentMap<String, CountDownLatch> asking() {
        return asking;
    }

    /** {@code keep} gets each paid reply before the next call starts, so a crash loses no more than the calls in flight. */
    Completion complete(Prompt prompt, ObjectNode extra, BiConsumer<String, Completion> keep)
            throws InterruptedException {
        long tokens = Prompt.tokens(prompt.system()) + Prompt.tokens(prompt.user()) + prompt.maxTokens();
        Dialect dialect = learnt;
        Duration limitedFor = Duration.ZERO;
        int faults = 0;
        for (int attempt = 0; ; attempt++) {
            byte[] request = dialect.request(model, prompt, extra);
            long answeredBefore = answered.get();
            long entered = throttle.enter(tokens);
            Endpoint endpoint = next();
            Trouble trouble = null;
            try {
                Endpoint.Response response = endpoint.post(request);
                trouble = response.trouble();
                count(trouble);
                if (trouble == null) {
                    answered.incrementAndGet();
                    meters.timer("assay.llm.latency", "model", model)
                            .record(Duration.ofNanos(System.nanoTime() - entered));
                    learnt = dialect;
                    Completion completion = Completion.of(response.body(), prompt);
                    keep.accept(endpoint.url(), completion);
                    return completion;
                }
            } finally {
                throttle.leave(entered, trouble != null && trouble.kind() == Trouble.Kind.RATE_LIMITED);
            }
            switch (trouble.kind()) {
                case TOO_LONG -> {
                    return Completion.failed(Answer.Fault.TOO_LONG, trouble.reason());
                }
                case FILTERED -> {
                    return Completion.failed(Answer.Fault.REFUSED, trouble.reason());
                }
                case FATAL -> {
                    endpoint.giveUp();
                    if (endpoints.stream().allMatch(Endpoint::broken)) {
                        throw stop(endpoint, trouble);
                    }
                }
                case INVALID -> {
                    Dialect simpler = dialect.after(trouble.reason(), prompt);
                    if (simpler.equals(dialect)) {
                        return blame(endpoint, trouble, dialect, extra);
                    }
                    dialect = simpler;
                }
                case RATE_LIMITED -> {
                    Duration pause = pause(trouble, attempt);
                    limitedFor = (answered.get() > answeredBefore ? Duration.ZERO : limitedFor).plus(pause);
                    if (limitedFor.compareTo(RATE_LIMIT_PATIENCE) > 0) {
                        throw stop(endpoint, trouble);
                    }
                    backOff(endpoint, pause);
                }
                case PASSING -> {
                    if (faults >= (answered.get() == 0 ? RETRIES_BEFORE_FIRST_ANSWER : RETRIES) + urls.size() - 1
                            || trouble.pause().compareTo(RATE_LIMIT_PATIENCE) > 0) {
                        // Some servers crash on a schema instead of refusing it.
                        if (answered.get() > 0 || !dialect.schema() || prompt.schema() == null) {
                            return blame(endpoint, trouble, dialect, extra);
                        }
                        dialect = dialect.after("", prompt);
                    } else {
                        backOff(endpoint, pause(trouble, faults++));
                    }
                }
            }
        }
    }

    /** A trivial question shows whether the fault lies with this prompt, which fails alone, or the server, which stops the job. */
    private Completion blame(Endpoint endpoint, Trouble trouble, Dialect dialect, ObjectNode extra)
            throws InterruptedException {
        for (int attempt = 0; attempt < (answered.get() == 0 ? 1 : 4); attempt++) {
            long entered = throttle.enter(PROBE.maxTokens());
            try {
                Trouble again =
                        next().post(dialect.request(model, PROBE, extra)).trouble();
                count(again);
                if (again == null || again.kind() == Trouble.Kind.RATE_LIMITED) {
                    return Completion.failed(Answer.Fault.UNAVAILABLE, trouble.reason());
                }
            } finally {
                throttle.leave(entered, false);
            }
        }
        throw stop(endpoint, trouble);
    }

    private Endpoint next() {
        long first = turn.getAndIncrement();
        for (int i = 0; i < endpoints.size(); i++) {
            Endpoint endpoint = endpoints.get(Math.floorMod(first + i, endpoints.size()));
            if (!endpoint.resting()) {
                return endpoint;
            }
        }
        return endpoints.get(Math.floorMod(first, endpoints.size()));
    }

    private static void backOff(Endpoint endpoint, Duration pause) throws InterruptedException {
        endpoint.rest(pause);
        Thread.sleep(pause.toMillis());
    }

    private static Duration pause(Trouble trouble, int attempt) {
        double millis = Math.min(8000, 500 * Math.pow(2, attempt))
                * ThreadLocalRandom.current().nextDouble(0.75, 1);
        return trouble.pause().isZero() ? Duration.ofMillis((long) millis) : trouble.pause();
    }

    private void count(@Nullable Trouble trouble) {
        String outcome =
                trouble == null ? "ok" : trouble.kind() == Trouble.Kind.RATE_LIMITED ? "rate_limited" : "error";
        meters.counter("assay.llm.calls", "model", model, "outcome", outcome).increment();
    }

    private Failure stop(Endpoint endpoint, Trouble trouble) {
        return new Failure(
                "The LLM " + Trouble.excerpt(model) + " at " + endpoint.url() + " cannot be used: " + trouble.reason()
                        + ". Check the server, its address, the model's name and the key, then run the same command again; replies so far are stored.");
    }
}
