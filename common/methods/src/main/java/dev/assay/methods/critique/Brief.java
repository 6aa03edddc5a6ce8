package dev.assay.methods.critique;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.assay.core.BadInput;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a judge is to be asked.
 *
 * @param language null to follow each question's own
 * @param rubric null to let each question's category choose
 * @param samples critiques drawn for each grading, and for each order of a comparison
 * @param temperature null for 0 with one sample and 0.9 with several
 */
public record Brief(
        Style style,
        @Nullable Language language,
        @Nullable Rubric rubric,
        Scale scale,
        int samples,
        @Nullable Double temperature) {
    public static final int MOST_SAMPLES = 25;
    public static final Brief DEFAULT = new Brief(Style.FULL, null, null, Scale.TEN, 1, null);

    /** Which prompts the judge understands. */
    public enum Style {
        /** With the rubric, for a general model. */
        @JsonProperty("full")
        FULL,
        /** Without one, for a critic that was trained on Eval-Instruct's output. */
        @JsonProperty("short")
        SHORT,
        /** The input format of the released CritiqueLLM model. */
        @JsonProperty("critiquellm")
        CRITIQUELLM
    }

    public Brief {
        if (samples < 1 || samples > MOST_SAMPLES) {
            throw new BadInput("The number of samples must be from 1 to " + MOST_SAMPLES + ", not " + samples + ".");
        }
        if (temperature != null && !(temperature >= 0 && temperature <= 2)) {
            throw new BadInput("The temperature must be from 0 to 2, not " + temperature + ".");
        }
        if (style != Style.FULL && rubric != null) {
            throw new BadInput(
                    "A trained critic's prompt holds no rubric. Leave the rubric out, or use the style full.");
        }
        if (style == Style.CRITIQUELLM && !scale.equals(Scale.TEN)) {
            throw new BadInput("CritiqueLLM grades from 1 to 10. Leave the scale out, or use the style full.");
        }
    }

    /** From words, as they stand on a command line or in a request. */
    public static Brief parse(
            String style,
            String language,
            @Nullable Rubric rubric,
            String scale,
            int samples,
            @Nullable Double temperature) {
        return new Brief(
                switch (style) {
                    case "full", "short", "critiquellm" -> Style.valueOf(style.toUpperCase(Locale.ROOT));
                    default -> throw new BadInput("The style must be full, short or critiquellm, not '" + style + "'.");
                },
                switch (language) {
                    case "auto" -> null;
                    case "en", "zh" -> Language.valueOf(language.toUpperCase(Locale.ROOT));
                    default -> throw new BadInput("The language must be auto, en or zh, not '" + language + "'.");
                },
                rubric,
                Scale.parse(scale),
                samples,
                temperature);
    }

    double heat() {
        return Objects.requireNonNullElse(temperature, samples > 1 ? 0.9 : 0);
    }
}
