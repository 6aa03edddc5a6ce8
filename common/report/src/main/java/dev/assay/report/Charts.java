package dev.assay.report;

import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** Charts as inline SVG. The first series is drawn in the accent colour; points that are not finite are left out. */
public final class Charts {
    private static final List<String> TONES = List.of("first", "second", "third", "fourth");

    private Charts() {}

    public record Point(double x, double y) {}

    public record Series(String name, List<Point> points) {
        private List<Point> finite() {
            return points.stream()
                    .filter(point -> Double.isFinite(point.x) && Double.isFinite(point.y))
                    .toList();
        }
    }

    /** A column from {@code low} to {@code high}, of which {@code marked} is drawn in the accent colour. */
    public record Bin(double low, double high, long count, long marked) {}

    /** A plain histogram. */
    public static Html histogram(String title, String across, String up, List<Bin> bins) {
        return columns(title, across, up, bins, "", "", "first").html();
    }

    /** A histogram of scores that shows what is kept, with a line at the cut if there is one. */
    public static Html selection(String title, String across, List<Bin> bins, OptionalDouble cut) {
        Plot plot = columns(title, across, "documents", bins, "kept", "left out", "rest");
        cut.ifPresent(value -> plot.mark(value, "cut " + Figures.signed(value, 2)));
        return plot.html();
    }

    /** Lines on axes that fit them. */
    public static Html lines(String title, String across, String up, List<Series> series) {
        List<Point> all = series.stream().flatMap(one -> one.finite().stream()).toList();
        return lines(
                title,
                Axis.around(across, all.stream().mapToDouble(Point::x)),
                Axis.around(up, all.stream().mapToDouble(Point::y)),
                series);
    }

    public static Html lines(String title, Axis across, Axis up, List<Series> series) {
        Plot plot = new Plot(title, across, up);
        for (int i = 0; i < series.size(); i++) {
            List<Point> points = series.get(i).finite();
            Html group = plot.series(TONES.get(i % TONES.size()), series.get(i).name);
            String path = points.stream()
                    .map(point -> Figures.fixed(plot.x(point.x), 1) + "," + Figures.fixed(plot.y(point.y), 1))
                    .collect(Collectors.joining(" "));
            group.add(Html.of("polyline").with("points", path));
            if (points.size() <= 30) {
                points.forEach(point -> group.add(Plot.dot(plot.x(point.x), plot.y(point.y), 3)));
            }
        }
        return plot.html();
    }

    /** Dots. The first series lies on top; with two, the second is grey. */
    public static Html scatter(String title, Axis across, Axis up, List<Series> series) {
        Plot plot = new Plot(title, across, up);
        for (int i = series.size() - 1; i >= 0; i--) {
            String tone = i == 1 && series.size() == 2 ? "rest" : TONES.get(i % TONES.size());
            Html group = plot.series(tone + ".cloud", series.get(i).name);
            series.get(i).finite().forEach(point -> group.add(Plot.dot(plot.x(point.x), plot.y(point.y), 2.4)));
        }
        return plot.html();
    }

    /** For a table's cell: an accuracy with its interval, from 0 to 1, with a line at chance. */
    public static Html interval(double value, double low, double high) {
        Axis axis = Axis.of("", 0, 1);
        DoubleUnaryOperator x = share -> 6 + 168 * axis.place(share);
        Html svg = Plot.canvas(Figures.percent(low) + " to " + Figures.percent(high), 180, 18)
                .with("class", "inline");
        svg.add(Plot.line("grid", 6, 9, 174, 9), Plot.line("mark", 90, 1, 90, 17));
        if (Double.isFinite(value + low + high)) {
            svg.add(Html.of(
                    low > 0.5 ? "g.first" : "g.rest",
                    Plot.line("whisker", x.applyAsDouble(low), 9, x.applyAsDouble(high), 9),
                    Plot.dot(x.applyAsDouble(value), 9, 4.5)));
        }
        return svg;
    }

    /** For a table's cell: a value with its interval, on an axis that the column shares. */
    public static Html whisker(String description, Axis axis, double value, double low, double high) {
        DoubleUnaryOperator x = point -> 6 + 168 * axis.place(point);
        return Plot.canvas(description, 180, 18)
                .with("class", "inline")
                .add(
                        Plot.line("grid", 6, 9, 174, 9),
                        Html.of(
                                "g.first",
                                Plot.line("whisker", x.applyAsDouble(low), 9, x.applyAsDouble(high), 9),
                                Plot.dot(x.applyAsDouble(value), 9, 4.5)));
    }

    /** For a table's cell: a share from 0 to 1. */
    public static Html bar(double share) {
        double width = Double.isFinite(share) ? 180 * Math.min(1, share) : 0;
        return Plot.canvas(Figures.percent(share), 180, 18)
                .with("class", "inline")
                .add(Html.of("g.track", Plot.box(0, 4, 180, 10)), Html.of("g.first", Plot.box(0, 4, width, 10)));
    }

    private static Plot columns(
            String title, String across, String up, List<Bin> bins, String marked, String rest, String restTone) {
        Plot plot = new Plot(
                title,
                Axis.of(
                        across,
                        bins.stream().mapToDouble(Bin::low).min().orElse(0),
                        bins.stream().mapToDouble(Bin::high).max().orElse(1)),
                Axis.around(
                        up,
                        DoubleStream.concat(DoubleStream.of(0, 5), bins.stream().mapToDouble(Bin::count))));
        Html accent = plot.series("first", marked);
        Html others = plot.series(restTone, rest);
        for (Bin bin : bins) {
            double x = plot.x(bin.low) + 0.5;
            double width = plot.x(bin.high) - x - 0.5;
            double split = plot.y((double) bin.marked);
            double top = plot.y((double) bin.count);
            Html hint = Html.of(
                    "title",
                    Figures.brief(bin.low) + " to " + Figures.brief(bin.high) + ": " + Figures.count(bin.count));
            accent.add(Plot.box(x, split, width, plot.y(0) - split).add(hint));
            others.add(Plot.box(x, top, width, split - top).add(hint));
        }
        return plot;
    }
}
