package dev.assay.report.critique;

import dev.assay.methods.critique.metrics.Correlations;
import dev.assay.methods.critique.metrics.Graded;
import dev.assay.methods.critique.metrics.GradingMetrics;
import dev.assay.methods.critique.metrics.GradingStudy;
import dev.assay.methods.critique.metrics.Standing;
import dev.assay.report.Charts;
import dev.assay.report.Figures;
import dev.assay.report.Html;
import dev.assay.report.Page;
import dev.assay.report.Table;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The page about a file of gradings. */
public final class GradingPage {
    private static final int MOST_CHARTS = 12;
    private static final int MOST_CATEGORIES = 100;
    private static final int BINS = 12;

    private GradingPage() {}

    public static Page of(List<Graded> rows, GradingStudy study, Dossier dossier) {
        Page page = dossier.open("Gradings");
        Correlations overall = study.metrics().overall();
        List<Html> figures = new ArrayList<>(List.of(
                Page.figure("Graded", Figures.count(rows.size()), "responses"),
                Page.figure(
                        "Mean score",
                        Estimates.decimal(study.meanScore().value()),
                        Estimates.range(study.meanScore().interval(), Estimates::decimal))));
        dossier.spread()
                .ifPresent(spread -> figures.add(
                        Page.figure("Spread", Estimates.decimal(spread), "between samples of one grading")));
        if (overall.count() > 0) {
            figures.add(Page.figure("Against people", Estimates.decimal(overall.spearman()), "Spearman, all rows"));
        }
        figures.add(dossier.failureFigure(rows.size()));
        page.add(Page.figures(figures.toArray(Html[]::new)));
        if (overall.count() == 0) {
            page.add(Page.note("No row has a human score, so nothing here shows that the judge is right."));
        }
        if (rows.size() > 1
                && rows.stream().allMatch(row -> row.score() == rows.get(0).score())) {
            page.add(Page.warning("Every response has the same score: this judge tells nothing apart."));
        }
        Estimates.addRanking(page, study.ranking(), "Mean score", Estimates::decimal);
        if (overall.count() > 0) {
            addAgreement(page, study);
        }
        addDimensions(page, dossier.dimensions());
        addDistributions(page, rows, study.ranking());
        addBias(page, study);
        Dossier.addExhibits(page, "Worst answers", "The lowest scores. Open one for its critique.", dossier.worst());
        Dossier.addExhibits(
                page,
                "Disagreements",
                "Where the judge is furthest from people, with both scales standardised.",
                dossier.disputed());
        dossier.addFailures(page);
        return page;
    }

    private static void addDimensions(Page page, Map<String, DoubleSummaryStatistics> dimensions) {
        if (!dimensions.isEmpty()) {
            Table table = new Table("Scores by dimension", "Dimension", "#Rows", "#Mean score");
            dimensions.forEach((name, scores) ->
                    table.row(name, Figures.count(scores.getCount()), Estimates.decimal(scores.getAverage())));
            page.section("Dimensions", table.html());
        }
    }

    private static void addDistributions(Page page, List<Graded> rows, List<Standing> ranking) {
        DoubleSummaryStatistics range = rows.stream().mapToDouble(Graded::score).summaryStatistics();
        boolean whole = range.getMax() - range.getMin() <= 20
                && rows.stream().allMatch(row -> row.score() == Math.rint(row.score()));
        boolean steps = whole || range.getMax() == range.getMin();
        double width = steps ? 1 : (range.getMax() - range.getMin()) / BINS;
        double low = steps ? range.getMin() - 0.5 : range.getMin();
        int bins = steps ? (int) (range.getMax() - range.getMin()) + 1 : BINS;
        BiFunction<String, Predicate<Graded>, Html> chart = (title, included) -> {
            long[] counts = new long[bins];
            rows.stream()
                    .filter(included)
                    .forEach(row -> counts[Math.min(bins - 1, (int) ((row.score() - low) / width))]++);
            return Charts.histogram(
                    title,
                    "score",
                    "responses",
                    IntStream.range(0, bins)
                            .mapToObj(i -> new Charts.Bin(low + i * width, low + (i + 1) * width, counts[i], 0))
                            .toList());
        };
        Html charts = Html.of("div.columns", chart.apply("All responses", row -> true));
        if (ranking.size() > 1) {
            ranking.stream()
                    .limit(MOST_CHARTS - 1)
                    .map(Standing::model)
                    .forEach(model -> charts.add(chart.apply(model, row -> model.equals(row.model()))));
        }
        page.section("Scores", charts);
    }

    private static void addAgreement(Page page, GradingStudy study) {
        Table table = new Table(
                "Correlations with people", "Rows", "Level", "#Pearson", "#Spearman", "#Kendall", "#Rests on");
        addLevels(table, "All", study.metrics());
        study.categories().entrySet().stream()
                .limit(study.categories().size() > 1 ? MOST_CATEGORIES : 0)
                .forEach(category -> addLevels(table, category.getKey(), category.getValue()));
        int skipped = study.metrics().textLevel().skipped();
        page.section(
                "Agreement",
                Html.of(
                        "p",
                        "The text level asks whether the judge orders one question's responses as people do; "
                                + "the system level, whether it orders the models as they do. Intervals are 95%."),
                table.html(),
                skipped == 0
                        ? null
                        : Page.note("The text level skips " + Figures.count(skipped, "question")
                                + " on which the judge or people gave every response the same score."));
    }

    private static void addLevels(Table table, String name, GradingMetrics metrics) {
        addLevel(table, name, "overall", metrics.overall(), "row");
        addLevel(table, "", "text", metrics.textLevel(), "question");
        addLevel(table, "", "system", metrics.systemLevel(), "model");
    }

    private static void addLevel(Table table, String name, String level, Correlations three, String unit) {
        table.row(
                name,
                level,
                Estimates.cell(three.pearson(), three.intervals().get("pearson"), Estimates::decimal),
                Estimates.cell(three.spearman(), three.intervals().get("spearman"), Estimates::decimal),
                Estimates.cell(three.kendall(), three.intervals().get("kendall"), Estimates::decimal),
                Figures.count(three.count(), unit));
    }

    private static void addBias(Page page, GradingStudy study) {
        if (study.lengthBias().value() == null) {
            return;
        }
        Table table = new Table("Length bias", "Spearman's correlation with length", "#Value")
                .row("The judge's scores", Estimates.cell(study.lengthBias(), Estimates::decimal));
        if (study.humanLengthBias().value() != null) {
            table.row("People's scores", Estimates.cell(study.humanLengthBias(), Estimates::decimal));
        }
        page.section(
                "Length bias",
                Html.of(
                        "p",
                        "Longer answers are often better, so the judge is biased only as far as it exceeds people."),
                table.html());
    }
}
