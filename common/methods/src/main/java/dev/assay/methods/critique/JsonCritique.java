package dev.assay.methods.critique;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.core.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Puts a reply that is one JSON object into the usual shape: the critique, then one flat line with the verdict. */
final class JsonCritique {
    private static final int LONGEST_VERDICT = 20;
    private static final Pattern FENCE = Pattern.compile("\\A```(?:json)?\\s*|```\\z");
    private static final Set<String> PROSE =
            Set.of("critique", "reasoning", "reason", "explanation", "feedback", "rationale", "analysis", "评价", "理由");
    private static final ObjectReader LENIENT = Json.MAPPER
            .reader()
            .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .withFeatures(
                    JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
                    JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER,
                    JsonReadFeature.ALLOW_TRAILING_COMMA);

    private final List<String> paragraphs = new ArrayList<>();
    private final ObjectNode closing = Json.object();

    private JsonCritique() {}

    /** Any other text is returned as it is. */
    static String unfolded(String text) {
        String bare = FENCE.matcher(text).replaceAll("").strip();
        if (!bare.startsWith("{") || !bare.endsWith("}")) {
            return text;
        }
        try {
            JsonCritique critique = new JsonCritique();
            LENIENT.readTree(bare).forEachEntry(critique::add);
            critique.paragraphs.add(critique.closing.toString());
            return String.join("\n\n", critique.paragraphs).strip();
        } catch (JsonProcessingException notJson) {
            return text;
        }
    }

    /** A nested score goes under the name of what holds it, so that it is never taken for the overall one. */
    private void add(String name, JsonNode value) {
        if (value.isObject() && value.has("score")) {
            String owner = value.path("name").asText(value.path("dimension").asText(name));
            closing.set(owner, value.path("score"));
            value.properties().stream()
                    .filter(field -> isProse(field.getKey(), field.getValue()))
                    .forEach(field -> paragraphs.add(
                            owner + ": " + field.getValue().asText().strip()));
        } else if (value.isObject()) {
            value.forEachEntry(this::add);
        } else if (value.isArray()) {
            value.valueStream()
                    .filter(item -> item.isObject() || item.isTextual())
                    .forEach(item -> add(name, item));
        } else if (isProse(name, value)) {
            paragraphs.add(value.asText().strip());
        } else if (value.isTextual() && value.asText().length() > LONGEST_VERDICT) {
            paragraphs.add(name + ": " + value.asText().strip());
        } else {
            closing.set(name, value);
        }
    }

    private static boolean isProse(String name, JsonNode value) {
        return value.isTextual() && PROSE.contains(name.toLowerCase(Locale.ROOT));
    }
}
