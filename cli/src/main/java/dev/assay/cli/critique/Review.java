package dev.assay.cli.critique;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.core.Json;
import dev.assay.core.Settings;
import dev.assay.files.Destination;
import dev.assay.files.Inputs;
import dev.assay.report.Figures;
import dev.assay.report.Page;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a judged file shows.
 *
 * @param sentences the main figures, for a terminal
 */
record Review(Intake intake, ObjectNode figures, List<String> sentences, Page page) {
    static Review of(Inputs inputs, JudgedFields fields, boolean comparisons, Settings settings, long seed) {
        Intake intake = new Intake(inputs, settings);
        Review review =
                comparisons ? ComparisonReview.of(intake, fields, seed) : GradingReview.of(intake, fields, seed);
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
