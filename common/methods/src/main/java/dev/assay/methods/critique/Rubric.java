package dev.assay.methods.critique;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.core.BadInput;
import dev.assay.core.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The dimensions on which a response is judged. */
public record Rubric(List<Dimension> dimensions) {
    public static final int MOST_DIMENSIONS = 50;

    private static final JsonNode BUILT_IN = builtIn();

    public record Dimension(String name, String description) {}

    public Rubric {
        dimensions = List.copyOf(dimensions);
        if (dimensions.isEmpty() || dimensions.size() > MOST_DIMENSIONS) {
            throw new BadInput(
                    "A rubric needs 1 to " + MOST_DIMENSIONS + " dimensions, not " + dimensions.size() + ".");
        }
        Set<String> names = new HashSet<>();
        for (Dimension dimension : dimensions) {
            if (ScoreReader.isReserved(dimension.name()) || dimension.name().equals("critique")) {
                throw new BadInput(
                        "A judge's reply uses '" + dimension.name() + "' for something else. Rename that dimension.");
            }
            if (!names.add(dimension.name())) {
                throw new BadInput("The rubric names '" + dimension.name() + "' twice. Remove or rename one.");
            }
        }
    }

    /** Factuality and user satisfaction, then the dimensions of the kind. */
    public static Rubric of(QuestionKind kind, Language language) {
        return new Rubric(Stream.concat(Stream.of("factuality", "satisfaction"), kind.dimensions().stream())
                .map(id -> Json.read(BUILT_IN.path(id).path(language.id()), Dimension.class))
                .toList());
    }

    /**
     * Reads a list of {@code {name, description}}, an object from names to descriptions, or a file of mined criteria.
     */
    public static Rubric parse(JsonNode json) {
        JsonNode entries = Stream.of("dimensions", "criteria", "current_criteria")
                .map(json::path)
                .filter(JsonNode::isContainerNode)
                .findFirst()
                .orElse(json);
        List<Dimension> dimensions = new ArrayList<>();
        if (entries.isObject()) {
            entries.properties().forEach(entry -> dimensions.add(dimension(entry.getKey(), entry.getValue())));
        } else {
            List<JsonNode> enabled = entries.valueStream()
                    .filter(entry -> entry.path("enabled").asBoolean(true))
                    .toList();
            // Measured criteria need no LLM, so they serve only where nothing else was mined.
            boolean described = enabled.stream().anyMatch(entry -> !isMeasured(entry));
            enabled.stream()
                    .filter(entry -> !described || !isMeasured(entry))
                    .forEach(entry ->
                            dimensions.add(dimension(entry.path("name").asText(""), entry.path("description"))));
        }
        return new Rubric(dimensions);
    }

    public List<String> names() {
        return dimensions.stream().map(Dimension::name).toList();
    }

    private static boolean isMeasured(JsonNode criterion) {
        return criterion.path("kind").asText().equals("measured");
    }

    private static Dimension dimension(String name, JsonNode description) {
        if (name.isBlank() || !description.isTextual() || description.asText().isBlank()) {
            throw new BadInput("Each dimension of a rubric needs a name and a description; "
                    + (name.isBlank() ? "one has no name." : "'" + name + "' has no description."));
        }
        return new Dimension(name.strip(), description.asText().strip());
    }

    private static JsonNode builtIn() {
        try (InputStream in = Rubric.class.getResourceAsStream("dimensions.json")) {
            return Json.MAPPER.readTree(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
