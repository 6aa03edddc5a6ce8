package dev.assay.report.critique;

import dev.assay.report.Figures;
import dev.assay.report.Html;
import dev.assay.report.Page;
import dev.assay.report.Table;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;

/**
 * What a page shows beside the statistics.
 *
 * @param failures how many rows gave no result, by reason
 * @param worst the lowest-graded answers, or the pairs whose verdict changed with the order
 * @param disputed the rows on which the judge and people differ most
 * @param spread the mean standard deviation between samples, where there were several
 */
public record Dossier(
        String source,
        Set<String> judges,
        Map<String, Long> failures,
        List<Exhibit> worst,
        List<Exhibit> disputed,
        Map<String, DoubleSummaryStatistics> dimensions,
        OptionalDouble spread) {

    Page open(String title) {
        return new Page(title, source + (judges.isEmpty() ? "" : ", judged by " + String.join(", ", judges)));
    }

    long failed() {
        return failures.values().stream().mapToLong(count -> count).sum();
    }

    Html failureFigure(long judged) {
        return Page.figure("Left out", Figures.count(failed()), "of " + Figures.count(judged + failed(), "row"));
    }

    void addFailures(Page page) {
        Table table = new Table("Rows that gave no result", "Reason", "#Rows");
        failures.forEach((reason, count) -> table.row(reason, Figures.count(count)));
        page.section(
                "Failures",
                failures.isEmpty()
                        ? Html.of("p", "No row was left out.")
                        : List.of(Html.of("p", "None of these rows was given a default."), table.html()));
    }

    static void addExhibits(Page page, String heading, String explanation, List<Exhibit> exhibits) {
        if (!exhibits.isEmpty()) {
            page.section(
                    heading,
                    Html.of("p", explanation),
                    exhibits.stream().map(Exhibit::html).toList());
        }
    }
}
