package dev.assay.methods.statistics;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;

/** A 95% interval, written as {@code [low, high]}. */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
@JsonPropertyOrder({"low", "high"})
public record Interval(double low, double high) {
    private static final double Z = 1.959963984540054;

    /** Wilson's score interval, which stays honest for few trials. With no trials it is all of 0 to 1. */
    public static Interval wilson(double successes, long trials) {
        if (trials == 0) {
            return new Interval(0, 1);
        }
        double share = successes / trials;
        double pull = Z * Z / trials;
        double centre = (share + pull / 2) / (1 + pull);
        double half = Z * Math.sqrt(share * (1 - share) / trials + pull / (4.0 * trials)) / (1 + pull);
        return new Interval(successes == 0 ? 0 : centre - half, successes == trials ? 1 : centre + half);
    }
}
