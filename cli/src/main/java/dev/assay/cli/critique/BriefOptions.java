package dev.assay.cli.critique;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.core.BadInput;
import dev.assay.core.EditedJson;
import dev.assay.methods.critique.Brief;
import dev.assay.methods.critique.Rubric;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a judge is asked to look at, and in what language. */
final class BriefOptions {
    private static final int MOST_RUBRIC_BYTES = 8 << 20;

    @Option(
            names = {"--rubric", "--criteria"},
            paramLabel = "FILE",
            description =
                    "Your own dimensions, as JSON [{name, description}], or mined criteria. Default: by category.")
    private @Nullable Path rubric;

    @Option(
            names = "--language",
            paramLabel = "L",
            description = "en, zh, or auto for each question's own. Default: auto.")
    private String language = "auto";

    @Option(names = "--scale", paramLabel = "LOW-HIGH", description = "The scores allowed. Default: 1-10.")
    private String scale = "1-10";

    @Option(names = "--temperature", paramLabel = "T", description = "Default: 0, or 0.9 with several samples.")
    private @Nullable Double temperature;

    Brief brief(String style, int samples) {
        return Brief.parse(style, language, rubric == null ? null : read(rubric), scale, samples, temperature);
    }

    private static Rubric read(Path file) {
        JsonNode json;
        try (InputStream in = Files.newInputStream(file)) {
            json = EditedJson.read(in.readNBytes(MOST_RUBRIC_BYTES), file.toString());
        } catch (IOException e) {
            throw new BadInput("The rubric " + file + " cannot be read. Check its path.", e);
        }
        try {
            return Rubric.parse(json);
        } catch (BadInput e) {
            throw new BadInput(file + ": " + e.getMessage(), e);
        }
    }
}
