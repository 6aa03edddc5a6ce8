package dev.assay.report;

/** The frame of a chart with two axes: grid, labels, legend, and the place of a value in it. */
final class Plot {
    private static final double WIDTH = 560;
    private static final double HEIGHT = 300;
    private static final double LEFT = 56;
    private static final double RIGHT = WIDTH - 16;
    private static final double TOP = 12;
    private static final double BOTTOM = HEIGHT - 44;

    private final String title;
    private final Axis across;
    private final Axis up;
    private final Html svg;
    private final Html legend = Html.of("span.legend");

    Plot(String title, Axis across, Axis up) {
        this.title = title;
        this.across = across;
        this.up = up;
        this.svg = canvas(title, WIDTH, HEIGHT);
        for (double tick : up.ticks()) {
            svg.add(
                    line("grid", LEFT, y(tick), RIGHT, y(tick)),
                    text("end", LEFT - 8, y(tick) + 4, Figures.brief(tick)));
        }
        for (double tick : across.ticks()) {
            svg.add(line("axis", x(tick), BOTTOM, x(tick), BOTTOM + 4));
            svg.add(text("middle", x(tick), BOTTOM + 18, Figures.brief(tick)));
        }
        svg.add(
                line("axis", LEFT, BOTTOM, RIGHT, BOTTOM),
                text("middle", (LEFT + RIGHT) / 2, HEIGHT - 6, across.label()));
        svg.add(text("middle", -(TOP + BOTTOM) / 2, 13, up.label()).with("transform", "rotate(-90)"));
    }

    double x(double value) {
        return LEFT + across.place(value) * (RIGHT - LEFT);
    }

    double y(double value) {
        return BOTTOM - up.place(value) * (BOTTOM - TOP);
    }

    /** Starts a series and returns the group for its marks. An empty name leaves it out of the legend. */
    Html series(String tone, String name) {
        Html group = Html.of("g." + tone);
        svg.add(group);
        if (!name.isEmpty()) {
            legend.add(Html.of("span.key." + tone, name));
        }
        return group;
    }

    void mark(double value, String label) {
        boolean right = across.place(value) > 0.75;
        svg.add(line("mark", x(value), TOP, x(value), BOTTOM));
        svg.add(text(right ? "end" : "start", x(value) + (right ? -6 : 6), TOP + 12, label)
                .with("class", "strong"));
    }

    Html html() {
        // A page with a script turns a pointer's place in this box into a value.
        svg.add(box(LEFT, TOP, RIGHT - LEFT, BOTTOM - TOP)
                .with("class", "area")
                .with("data-low", String.valueOf(across.low()))
                .with("data-high", String.valueOf(across.high())));
        return Html.of("figure.chart", Html.of("figcaption", Html.of("span", title), legend), svg);
    }

    static Html canvas(String description, double width, double height) {
        return Html.of("svg")
                .with("viewBox", "0 0 " + (int) width + " " + (int) height)
                .with("role", "img")
                .with("aria-label", description);
    }

    static Html line(String style, double x1, double y1, double x2, double y2) {
        return Html.of("line." + style)
                .with("x1", x1)
                .with("y1", y1)
                .with("x2", x2)
                .with("y2", y2);
    }

    static Html box(double x, double y, double width, double height) {
        return Html.of("rect")
                .with("x", x)
                .with("y", y)
                .with("width", Math.max(0, width))
                .with("height", Math.max(0, height));
    }

    static Html dot(double x, double y, double radius) {
        return Html.of("circle").with("cx", x).with("cy", y).with("r", radius);
    }

    static Html text(String anchor, double x, double y, String content) {
        return Html.of("text", content).with("x", x).with("y", y).with("text-anchor", anchor);
    }
}
