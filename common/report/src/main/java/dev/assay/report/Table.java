package dev.assay.report;

import java.util.List;

/** A table that scrolls sideways on a narrow screen. A heading that starts with {@code #} marks a column of numbers. */
public final class Table {
    private final String name;
    private final List<String> headings;
    private final Html body = Html.of("tbody");

    /** {@code name} is read out by screen readers. */
    public Table(String name, String... headings) {
        this.name = name;
        this.headings = List.of(headings);
    }

    /** A cell is text or {@link Html}. */
    public Table row(Object... cells) {
        Html row = Html.of("tr");
        for (int i = 0; i < cells.length; i++) {
            row.add(Html.of(numeric(i) ? "td.number" : "td", cells[i]));
        }
        body.add(row);
        return this;
    }

    public Html html() {
        Html head = Html.of("tr");
        for (int i = 0; i < headings.size(); i++) {
            head.add(Html.of(numeric(i) ? "th.number" : "th", headings.get(i).substring(numeric(i) ? 1 : 0))
                    .with("scope", "col"));
        }
        return Html.of("div.scroll", Html.of("table", Html.of("thead", head), body))
                .with("role", "group")
                .with("aria-label", name)
                .with("tabindex", 0);
    }

    private boolean numeric(int column) {
        return headings.get(column).startsWith("#");
    }
}
