package dev.assay.report.run;

import static dev.assay.report.Figures.percent;

import dev.assay.report.Charts;
import dev.assay.report.Figures;
import dev.assay.report.Html;
import dev.assay.report.Page;
import dev.assay.report.Table;
import dev.assay.report.run.RunSummary.Accuracy;
import dev.assay.report.run.RunSummary.CriterionResult;
import dev.assay.report.run.RunSummary.Wording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** The criteria that vote, those that were set aside, and how the described ones came to their wording. */
record CriteriaSection(List<CriterionResult> criteria) {
    List<Html> content() {
        List<CriterionResult> voting = criteria.stream()
                .filter(criterion -> criterion.weight() > 0)
                .sorted(Comparator.comparingDouble(CriterionResult::weight).reversed())
                .toList();
        List<CriterionResult> others =
                criteria.stream().filter(criterion -> criterion.weight() <= 0).toList();
        List<Html> content = new ArrayList<>();
        content.add(Html.of(
                "p",
                "These criteria labelled the pairs that the scorer learnt from. They were chosen for fitting your training pairs,"
                        + " so the figures here are flattering and are not test accuracy. Coverage is the share of pairs on which"
                        + " a criterion gave a verdict."));
        content.add(table("Criteria that vote", voting));
        if (!others.isEmpty()) {
            content.add(Html.of(
                    "details",
                    Html.of("summary", others.size() + " more tried and set aside"),
                    table("Criteria set aside", others)));
        }
        List<Html> histories = criteria.stream()
                .filter(criterion -> !criterion.history().isEmpty())
                .map(CriteriaSection::history)
                .toList();
        if (!histories.isEmpty()) {
            content.add(Html.of("h3", "How the wording changed"));
            content.addAll(histories);
        }
        return content;
    }

    private static Html table(String name, List<CriterionResult> rows) {
        Table table = new Table(name, "Criterion", "#Fit", "#95% interval", "From 0 to 100%", "#Coverage", "#Weight");
        for (CriterionResult row : rows) {
            Accuracy fit = row.accuracy();
            table.row(
                    List.of(
                            Html.of(
                                    "p",
                                    Html.of("span.label", row.name()),
                                    row.measured() ? null : Html.of("span.tag", "LLM")),
                            Html.of("p.muted.small", row.description())),
                    row.coverage() > 0 ? percent(fit.value()) : "–",
                    RunPage.range(fit),
                    Charts.interval(fit.value(), fit.low(), fit.high()),
                    percent(row.coverage()),
                    Figures.fixed(row.weight(), 2));
        }
        return table.html();
    }

    private static Html history(CriterionResult criterion) {
        Table table = new Table(
                "History of " + criterion.name(),
                "#Round",
                "Wording",
                "#Fit",
                "#Changed with the order",
                "#Tokens",
                "Outcome");
        for (Wording wording : criterion.history()) {
            Html cell = Html.of("div", Page.quote(wording.description()));
            if (!wording.cases().isEmpty()) {
                cell.add(Html.of(
                        "details.small",
                        Html.of("summary", Figures.count(wording.cases().size(), "case") + " behind the change"),
                        wording.cases().stream()
                                .map(text -> Page.quote(Figures.excerpt(text, 1_500)))
                                .toList()));
            }
            table.row(
                    wording.round(),
                    cell,
                    percent(wording.accuracy()),
                    percent(wording.positionBias()),
                    Figures.count(wording.tokens()),
                    wording.outcome());
        }
        String path = criterion.history().stream()
                .map(wording -> percent(wording.accuracy()))
                .collect(Collectors.joining(" → "));
        return Html.of(
                "details.card",
                Html.of("summary", Html.of("span.label", criterion.name()), " ", Html.of("span.muted", path)),
                table.html());
    }
}
