package dev.assay.console.live;

import static java.util.Objects.requireNonNullElse;

import dev.assay.console.http.Api;
import dev.assay.messages.stream.Rejection;
import dev.assay.report.Axis;
import dev.assay.report.Charts;
import dev.assay.report.Charts.Point;
import dev.assay.report.Charts.Series;
import dev.assay.runtime.StreamStatus;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** The endpoint of the Live page. Kafka is asked only while somebody looks, and once for all who do. */
public final class LiveApi {
    private static final Duration FRESH = Duration.ofMillis(1_500);
    private static final Duration REMEMBERED = Duration.ofMinutes(10);
    private static final double DRIFT = 0.5;
    /** Over fewer documents a minute than this, the mean of z strays that far by chance. */
    private static final double STEADY_RATE = 0.5;

    /**
     * @param model the published model's checksum
     * @param modelId its id in scored rows, once a scorer has loaded it
     * @param rate documents scored a second, over the last minute
     * @param lag documents that wait for a scorer
     * @param meanZ the last minute's mean z, which is 0 for documents like the calibration sample
     * @param rejections the latest, newest first
     * @param charts rate and drift over the time that they were watched, as HTML
     */
    record Live(
            @Nullable String model,
            @Nullable String modelId,
            double rate,
            long lag,
            @Nullable Double meanZ,
            boolean drifting,
            Map<String, Long> rejectionCounts,
            List<Rejection> rejections,
            List<String> charts) {}

    private record Reading(Instant time, double rate, double meanZ) {}

    private final LiveStream stream;
    private final InstantSource clock;
    private final Deque<Reading> readings = new ArrayDeque<>();
    private @Nullable Live last;

    public LiveApi(LiveStream stream, InstantSource clock) {
        this.stream = stream;
        this.clock = clock;
    }

    public void register(Api api) {
        api.get("/api/live", "The stream's rate, lag, model, drift and rejections.", Live.class, this::live);
    }

    synchronized Live live() {
        if (last != null && clock.instant().isBefore(readings.getLast().time.plus(FRESH))) {
            return last;
        }
        StreamStatus status = stream.status();
        Double meanZ = status.meanZ();
        Instant now = clock.instant();
        readings.removeIf(reading -> reading.time.isBefore(now.minus(REMEMBERED)));
        readings.add(new Reading(now, status.rate(), requireNonNullElse(meanZ, Double.NaN)));
        last = new Live(
                status.model(),
                status.modelId().orElse(null),
                status.rate(),
                stream.lag(status),
                meanZ,
                meanZ != null && Math.abs(meanZ) > DRIFT && status.rate() >= STEADY_RATE,
                status.rejections(),
                status.recentRejections(),
                readings.stream().allMatch(reading -> reading.rate == 0)
                        ? List.of()
                        : List.of(
                                chart("Rate", "documents a second", 0, Reading::rate),
                                chart("Score drift", "mean z", -DRIFT, Reading::meanZ)));
        return last;
    }

    private String chart(String title, String unit, double floor, ToDoubleFunction<Reading> value) {
        Instant now = readings.getLast().time;
        List<Point> points = readings.stream()
                .map(reading -> new Point(
                        Duration.between(now, reading.time).toMillis() / 60_000.0, value.applyAsDouble(reading)))
                .toList();
        Axis minutes = Axis.around(
                "minutes from now", DoubleStream.of(-1, 0, points.get(0).x()));
        Axis up = Axis.around(
                unit,
                DoubleStream.concat(
                        DoubleStream.of(floor, floor + 1), points.stream().mapToDouble(Point::y)));
        return Charts.lines(title, minutes, up, List.of(new Series("", points))).toString();
    }
}
