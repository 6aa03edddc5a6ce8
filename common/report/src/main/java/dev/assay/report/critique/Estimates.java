package dev.assay.report.critique;

import dev.assay.methods.critique.metrics.Estimate;
import dev.assay.methods.critique.metrics.Standing;
import dev.assay.report.Axis;
import dev.assay.report.Charts;
import dev.assay.report.Figures;
import dev.assay.report.Html;
import dev.assay.report.Page;
import dev.assay.report.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Figures with their intervals, as text and as a ranking. */
final class Estimates {
    private static final int MOST_MODELS = 200;

    private Estimates() {}

    static String decimal(@Nullable Double value) {
        return Figures.fixed(Objects.requireNonNullElse(value, Double.NaN), 2);
    }

    static String percent(@Nullable Double value) {
        return Figures.percent(Objects.requireNonNullElse(value, Double.NaN));
    }

    static String range(@Nullable List<Double> interval, Function<Double, String> format) {
        return interval == null ? "" : format.apply(interval.get(0)) + " to " + format.apply(interval.get(1));
    }

    static Html cell(@Nullable Double value, @Nullable List<Double> interval, Function<Double, String> format) {
        String figure = format.apply(Objects.requireNonNullElse(value, Double.NaN));
        return Html.of(
                "span",
                figure,
                " ",
                Html.of("span.muted.small", interval == null ? "" : "(" + range(interval, format) + ")"));
    }

    static Html cell(Estimate estimate, Function<Double, String> format) {
        return cell(estimate.value(), estimate.interval(), format);
    }

    /** Whether the interval leaves out what a fair judge would show. */
    static boolean excludes(Estimate estimate, double fair) {
        List<Double> interval = estimate.interval();
        return interval != null && (interval.get(0) > fair || interval.get(1) < fair);
    }

    static void addRanking(Page page, List<Standing> ranking, String measure, Function<Double, String> format) {
        if (ranking.isEmpty()) {
            return;
        }
        Axis axis =
                Axis.around("", ranking.stream().flatMapToDouble(place -> DoubleStream.of(low(place), high(place))));
        boolean people = ranking.stream().anyMatch(place -> place.human() != null);
        List<String> headings = new ArrayList<>(List.of("#Rank", "Model", "#Rows", "#" + measure, "95% interval"));
        if (people) {
            headings.add("#By people");
        }
        Table table = new Table("Ranking of models", headings.toArray(String[]::new));
        for (int i = 0; i < Math.min(MOST_MODELS, ranking.size()); i++) {
            Standing place = ranking.get(i);
            List<Object> cells = new ArrayList<>(List.of(
                    i + 1,
                    place.model(),
                    Figures.count(place.rows()),
                    cell(place.mean(), place.interval(), format),
                    Charts.whisker(range(place.interval(), format), axis, place.mean(), low(place), high(place))));
            if (people) {
                cells.add(cell(place.human(), null, format));
            }
            table.row(cells.toArray());
        }
        String cut = ranking.size() > MOST_MODELS ? " Only the first " + MOST_MODELS + " are shown." : "";
        page.section(
                "Ranking",
                Html.of(
                        "p",
                        "Where two models' intervals overlap widely, other questions could well reverse them." + cut),
                table.html());
    }

    private static double low(Standing place) {
        return place.interval() == null ? place.mean() : place.interval().get(0);
    }

    private static double high(Standing place) {
        return place.interval() == null ? place.mean() : place.interval().get(1);
    }
}
