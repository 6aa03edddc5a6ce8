package dev.assay.llm;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.core.Json;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Asks for JSON, and finds it in a reply that may wrap it in prose or a code fence. */
public final class JsonReply {
    private static final ObjectMapper LENIENT = JsonMapper.builder()
            .enable(
                    JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
                            JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
            .build();
    /** Bounds the work on a reply made of opening braces. */
    private static final int MOST_FALSE_STARTS = 200;

    private JsonReply() {}

    /** The last outermost object that has {@code field}, passing over any that only repeats one of {@code quoted}. */
    public static Optional<JsonNode> last(String reply, String field, List<String> quoted) {
        char[] text = reply.strip().toCharArray();
        JsonNode last = null;
        int falseStarts = 0;
        for (int at = 0; at < text.length && falseStarts < MOST_FALSE_STARTS; at++) {
            if (text[at] != '{') {
                continue;
            }
            try (JsonParser parser = LENIENT.createParser(text, at, text.length - at)) {
                JsonNode object = LENIENT.readTree(parser);
                int length = (int) parser.currentLocation().getCharOffset();
                String source = new String(text, at, length);
                boolean whole = source.length() + "```json\n\n```".length() >= text.length;
                if (object.has(field) && (whole || quoted.stream().noneMatch(other -> other.contains(source)))) {
                    last = object;
                }
                at += length - 1;
            } catch (IOException e) {
                falseStarts++;
            }
        }
        return Optional.ofNullable(last);
    }

    /** The strict schema of an object with these properties, in their order. */
    public static ObjectNode object(ObjectNode properties) {
        ObjectNode schema = Json.object().put("type", "object");
        schema.set("properties", properties);
        ArrayNode required = schema.putArray("required");
        properties.fieldNames().forEachRemaining(required::add);
        return schema.put("additionalProperties", false);
    }

    /** The schema of a string: one of {@code choices}, if any are given. */
    public static ObjectNode string(String... choices) {
        ObjectNode schema = Json.object().put("type", "string");
        return choices.length == 0 ? schema : schema.set("enum", Json.tree(choices));
    }

    /** The schema of free text. Servers that decode by grammar end it at {@code mostCharacters}. */
    public static ObjectNode text(int mostCharacters) {
        return string().put("maxLength", mostCharacters);
    }

    public static ObjectNode array(ObjectNode items) {
        return Json.object().put("type", "array").set("items", items);
    }
}
