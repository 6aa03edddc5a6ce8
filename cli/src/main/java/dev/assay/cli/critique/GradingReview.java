package dev.assay.cli.critique;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.core.Json;
import dev.assay.files.Row;
import dev.assay.methods.critique.metrics.Correlations;
import dev.assay.methods.critique.metrics.Graded;
import dev.assay.methods.critique.metrics.GradingMetrics;
import dev.assay.methods.critique.metrics.GradingStudy;
import dev.assay.methods.statistics.Moments;
import dev.assay.report.Figures;
import dev.assay.report.critique.Dossier;
import dev.assay.report.critique.GradingPage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Reviews a file of gradings. */
final class GradingReview {
    private GradingReview() {}

    private record Placed(long place, Graded row) {
        Intake.Pick pick() {
            String model = row.model() == null ? "" : row.model() + ": ";
            String people = row.human() == null ? "" : ", people " + Figures.brief(row.human());
            return new Intake.Pick(place, model + "score " + Figures.brief(row.score()) + people);
        }
    }

    static Review of(Intake intake, JudgedFields fields, long seed) {
        List<Placed> placed = new ArrayList<>();
        intake.each((row, place) -> placed.add(new Placed(place, graded(row, fields))));
        List<Graded> rows = placed.stream().map(Placed::row).toList();
        GradingStudy study = GradingStudy.of(rows, seed);
        Stream<Placed> worst = placed.stream()
                .sorted(Comparator.comparingDouble(one -> one.row().score()));
        Dossier dossier =
                intake.dossier(fields, worst.map(Placed::pick), disputed(placed).map(Placed::pick));
        return new Review(
                intake, (ObjectNode) Json.tree(study), sentences(study), GradingPage.of(rows, study, dossier));
    }

    private static Graded graded(Row row, JudgedFields fields) {
        return new Graded(
                fields.questionKey(row),
                fields.modelOf(row, ""),
                fields.categoryOf(row),
                fields.scoreOf(row),
                fields.humanOf(row),
                fields.responses(row).stream().mapToInt(String::length).sum());
    }

    /** The judge and people may use different scales, so the gap is in standard deviations; under one is no dispute. */
    private static Stream<Placed> disputed(List<Placed> placed) {
        List<Placed> labelled =
                placed.stream().filter(one -> one.row().human() != null).toList();
        Moments scores = new Moments();
        Moments humans = new Moments();
        for (Placed one : labelled) {
            scores.add(one.row().score());
            humans.add(one.row().humanScore());
        }
        ToDoubleFunction<Placed> gap =
                one -> Math.abs(scores.standardise(one.row().score())
                        - humans.standardise(one.row().humanScore()));
        return labelled.stream()
                .filter(one -> gap.applyAsDouble(one) >= 1)
                .sorted(Comparator.comparingDouble(gap).reversed());
    }

    private static List<String> sentences(GradingStudy study) {
        GradingMetrics metrics = study.metrics();
        if (metrics.overall().count() == 0) {
            return List.of("Mean score " + Review.figure(study.meanScore().value())
                    + ". No row has a human score (--human-score-field), so there are no correlations.");
        }
        return List.of(
                String.format(Locale.ROOT, "%-13s %10s %10s %10s", "", "Pearson", "Spearman", "Kendall"),
                line("overall", metrics.overall(), "row"),
                line("text level", metrics.textLevel(), "question"),
                line("system level", metrics.systemLevel(), "model"));
    }

    private static String line(String level, Correlations three, String unit) {
        return String.format(
                Locale.ROOT,
                "%-13s %10s %10s %10s   %s%s",
                level,
                Review.figure(three.pearson()),
                Review.figure(three.spearman()),
                Review.figure(three.kendall()),
                Figures.count(three.count(), unit),
                three.skipped() == 0 ? "" : "; " + three.skipped() + " with constant scores skipped");
    }
}
