package dev.assay.cli.critique;

/**
 * What a judged file shows.
 *
 * @param sentences the main figures, for a terminal
 */
record Review(Intake intake, ObjectNode figures, List<String> sentences, Page page) {
    static Review of(Inputs inputs, JudgedFields fields, boolean comparisons, Settings settings, long seed) {
        Intake intake = new Intake(inputs, settings);
        Review review = comparisons ? ComparisonReview.of(intake, fields, seed) : GradingReview.of(intake, fields, seed);
        review.figures.set("failures", Json.tree(intake.failures()));
        return review;
    }

    void writePage(Destination destination) {
        destination.writeWhole(page.render().getBytes(UTF_8));
    }

    static String figure(@Nullable Double value) {
        return Figures.fixed(Objects.requireNonNullElse(value, Double.NaN), 6);
    }
}
