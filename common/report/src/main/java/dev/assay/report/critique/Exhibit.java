package dev.assay.report.critique;

import dev.assay.report.Figures;
import dev.assay.report.Html;
import dev.assay.report.Page;
import java.util.List;

/**
 * One row, shown whole.
 *
 * @param caption what is remarkable about it, such as its scores
 */
public record Exhibit(long line, String caption, String question, List<String> responses, String critique) {
    private static final int SHOWN = 4000;

    public Exhibit {
        question = Figures.excerpt(question, SHOWN);
        responses = responses.stream()
                .map(response -> Figures.excerpt(response, SHOWN))
                .toList();
        critique = Figures.excerpt(critique, SHOWN);
    }

    Html html() {
        String lead = question.isBlank() ? String.join(" ", responses) : question;
        Html card = Html.of(
                "details.card",
                Html.of(
                        "summary",
                        Html.of("b", caption),
                        " ",
                        Html.of("span.muted", Figures.excerpt(lead.strip(), 70))),
                Html.of("p.muted.small", "Row " + line));
        card.add(part("Question", question));
        for (int i = 0; i < responses.size(); i++) {
            String name = responses.size() == 1 ? "Response" : "Response " + (i + 1);
            card.add(part(name, responses.get(i).isBlank() ? "(empty)" : responses.get(i)));
        }
        return card.add(part("Critique", critique));
    }

    private static List<Html> part(String name, String text) {
        return text.isBlank() ? List.of() : List.of(Html.of("p.label", name), Page.quote(text));
    }
}
