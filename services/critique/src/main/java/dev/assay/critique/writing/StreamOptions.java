package dev.assay.critique.writing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.core.BadInput;
import dev.assay.messages.critique.Critiques;
import dev.assay.methods.critique.Brief;
import dev.assay.methods.critique.RowFields;
import dev.assay.methods.critique.Rubric;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The field {@code critique_options} of a request on the stream. A mistyped option is refused, not ignored. */
record StreamOptions(RowTask task, Brief brief, boolean useReference) {
    private static final String FIELD = "critique_options";
    private static final Map<String, Predicate<JsonNode>> KNOWN = Map.of(
            "version", value -> value.isInt() && value.asInt() == Critiques.VERSION,
            "task", JsonNode::isTextual,
            "style", JsonNode::isTextual,
            "language", JsonNode::isTextual,
            "rubric", JsonNode::isContainerNode,
            "scale", JsonNode::isTextual,
            "samples", JsonNode::isInt,
            "temperature", JsonNode::isNumber,
            "use_reference", JsonNode::isBoolean);

    static StreamOptions of(JsonNode row) {
        JsonNode options = row.path(FIELD);
        if (!options.isObject() && !RowFields.absent(options)) {
            throw new BadInput("the field '" + FIELD + "' must be an object");
        }
        for (Map.Entry<String, JsonNode> option : options.properties()) {
            if (!KNOWN.getOrDefault(option.getKey(), value -> false).test(option.getValue())) {
                throw new BadInput(
                        "'" + option.getKey() + "' in '" + FIELD + "' is unknown or has a wrong value; the options are "
                                + String.join(", ", new TreeSet<>(KNOWN.keySet())));
            }
        }
        String task = options.path("task").asText(RowFields.DEFAULT.isPair(row) ? "compare" : "grade");
        return new StreamOptions(
                Stream.of(RowTask.values())
                        .filter(known -> known.id().equals(task))
                        .findFirst()
                        .orElseThrow(() -> new BadInput("the task must be grade, compare or revise")),
                Brief.parse(
                        options.path("style").asText("full"),
                        options.path("language").asText("auto"),
                        options.has("rubric") ? Rubric.parse(options.path("rubric")) : null,
                        options.path("scale").asText("1-10"),
                        options.path("samples").asInt(1),
                        options.has("temperature") ? options.path("temperature").asDouble() : null),
                options.path("use_reference").asBoolean(true));
    }
}
