package dev.assay.report;

import dev.assay.messages.training.TrainingReport;
import dev.assay.report.Charts.Point;
import dev.assay.report.Charts.Series;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The charts of a training's loss and held-out agreement. */
public final class TrainingCurves {
    private static final int CURVE_POINTS = 300;

    private TrainingCurves() {}

    /** {@code unit} is what agreement is a share of. */
    public static Html of(List<TrainingReport.Point> steps, String unit) {
        Html charts = Html.of("div.columns");
        List<Series> losses = Stream.of(
                        curve(steps, "training", TrainingReport.Point::loss),
                        curve(steps, "held out", TrainingReport.Point::heldOutLoss))
                .filter(series -> !series.points().isEmpty())
                .toList();
        Series agreement = curve(steps, "", TrainingReport.Point::heldOutAccuracy);
        if (!losses.isEmpty()) {
            charts.add(Charts.lines("Loss", "step", "loss", losses));
        }
        if (!agreement.points().isEmpty()) {
            charts.add(Charts.lines("Agreement with held-out labels", "step", "share of " + unit, List.of(agreement)));
        }
        return charts;
    }

    /** A long curve is drawn as the means of runs of steps. */
    private static Series curve(
            List<TrainingReport.Point> steps, String name, Function<TrainingReport.Point, @Nullable Double> measure) {
        List<Point> points = new ArrayList<>();
        for (TrainingReport.Point step : steps) {
            Double value = measure.apply(step);
            if (value != null) {
                points.add(new Point(step.step(), value));
            }
        }
        int stride = points.size() / CURVE_POINTS + 1;
        List<Point> means = new ArrayList<>();
        for (int start = 0; start < points.size(); start += stride) {
            List<Point> part = points.subList(start, Math.min(points.size(), start + stride));
            means.add(new Point(
                    part.get(part.size() - 1).x(),
                    part.stream().mapToDouble(Point::y).sum() / part.size()));
        }
        return new Series(name, means);
    }
}
