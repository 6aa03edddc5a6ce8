package dev.assay.report.critique;

import dev.assay.methods.critique.metrics.ComparisonMetrics;
import dev.assay.methods.critique.metrics.ComparisonStudy;
import dev.assay.report.Charts;
import dev.assay.report.Figures;
import dev.assay.report.Html;
import dev.assay.report.Page;
import dev.assay.report.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** The page about a file of comparisons. */
public final class ComparisonPage {
    private static final int MOST_CATEGORIES = 100;

    private ComparisonPage() {}

    public static Page of(int pairs, ComparisonStudy study, Dossier dossier) {
        Page page = dossier.open("Comparisons");
        ComparisonMetrics metrics = study.metrics();
        List<Html> figures = new ArrayList<>(List.of(Page.figure("Compared", Figures.count(pairs), "pairs")));
        if (metrics.consistency() != null) {
            figures.add(
                    Page.figure("Consistency", Estimates.percent(metrics.consistency()), "one verdict in both orders"));
        }
        if (metrics.agreement() != null) {
            figures.add(Page.figure(
                    "Agreement", Estimates.percent(metrics.agreement()), "consistent, and as people chose"));
        }
        figures.add(dossier.failureFigure(pairs));
        page.add(Page.figures(figures.toArray(Html[]::new)));
        if (metrics.agreement() == null) {
            page.add(Page.note("No row has a human label, so nothing here shows that the judge is right."));
        }
        if (Estimates.excludes(study.positionBias(), 0.5)) {
            page.add(Page.warning("The judge is swayed by position: it chose the response shown first in "
                    + Estimates.percent(study.positionBias().value())
                    + " of its decisive verdicts. A pair whose verdict changed with the order counts as a tie."));
        }
        Estimates.addRanking(page, study.ranking(), "Wins, a tie as half", Estimates::percent);
        addVerdicts(page, pairs, study.verdicts());
        addAgreement(page, study);
        addBias(page, study);
        Dossier.addExhibits(page, "Unsteady verdicts", "Pairs whose verdict changed with the order.", dossier.worst());
        Dossier.addExhibits(page, "Disagreements", "Pairs on which the judge differs from people.", dossier.disputed());
        dossier.addFailures(page);
        return page;
    }

    private static void addVerdicts(Page page, int pairs, List<Long> verdicts) {
        Table table = new Table("Verdicts", "Verdict", "#Pairs", "Share");
        List<Long> counts = new ArrayList<>(verdicts);
        counts.add(pairs - verdicts.stream().mapToLong(count -> count).sum());
        List<String> names =
                List.of("Response 1", "Response 2", "A tie, or changed with the order", "None: a reply was unreadable");
        for (int i = 0; i < names.size(); i++) {
            table.row(names.get(i), Figures.count(counts.get(i)), Charts.bar((double) counts.get(i) / pairs));
        }
        page.section("Verdicts", table.html());
    }

    private static void addAgreement(Page page, ComparisonStudy study) {
        Table table =
                new Table("Agreement and consistency", "Rows", "#Pairs", "#Agreement", "#Consistency", "#Unreadable");
        BiConsumer<String, ComparisonMetrics> add = (name, metrics) -> table.row(
                name,
                Figures.count(metrics.counts().pairs()),
                Estimates.cell(metrics.agreement(), metrics.intervals().get("agreement"), Estimates::percent),
                Estimates.cell(metrics.consistency(), metrics.intervals().get("consistency"), Estimates::percent),
                Figures.count(metrics.counts().unreadable()));
        add.accept("All", study.metrics());
        study.categories().entrySet().stream()
                .limit(study.categories().size() > 1 ? MOST_CATEGORIES : 0)
                .forEach(category -> add.accept(category.getKey(), category.getValue()));
        page.section(
                "Agreement",
                Html.of("p", "An unreadable verdict counts against both. Intervals are 95%."),
                table.html());
    }

    private static void addBias(Page page, ComparisonStudy study) {
        Table table = new Table("Position and length bias", "How often", "#Share");
        BiConsumer<String, dev.assay.methods.critique.metrics.Estimate> add = (name, estimate) -> {
            if (estimate.value() != null) {
                table.row(name, Estimates.cell(estimate, Estimates::percent));
            }
        };
        add.accept("The judge chose the response shown first (fair is 50%)", study.positionBias());
        add.accept("The judge chose the longer response", study.lengthBias());
        add.accept("People chose the longer response", study.humanLengthBias());
        add.accept("“The longer response wins” agrees with people", study.lengthBaseline());
        page.section("Position and length bias", table.html());
    }
}
