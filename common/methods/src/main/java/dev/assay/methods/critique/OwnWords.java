package dev.assay.methods.critique;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.core.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The part of a reply that the judge says in its own voice: no echo of the prompt, and no thinking. */
public final class OwnWords {
    private static final String TAG = "(?:think|thinking|reasoning|thought)";
    private static final Pattern OPENS = Pattern.compile("(?i)<" + TAG + ">|\\[THINK]");
    private static final Pattern CLOSES = Pattern.compile("(?i)</" + TAG + ">|\\[/THINK]");
    private static final Pattern FENCE = Pattern.compile("\\A```(?:json)?\\s*|```\\z");
    private static final Set<String> CRITIQUE_KEYS =
            Set.of("critique", "reasoning", "reason", "explanation", "feedback", "rationale", "analysis", "评价", "理由");

    private OwnWords() {}

    public static String of(String reply, Shown shown) {
        String prompt = shown.prompt().strip();
        int echo = prompt.isEmpty() ? -1 : reply.indexOf(prompt);
        String text = echo < 0 ? reply : reply.substring(0, echo) + reply.substring(echo + prompt.length());
        boolean tagsInTexts = shown.texts().stream()
                .anyMatch(other ->
                        OPENS.matcher(other).find() || CLOSES.matcher(other).find());
        // Where a judged text has such tags, one in the middle of the reply may be a quotation.
        boolean thinks = !tagsInTexts || OPENS.matcher(text.strip()).lookingAt();
        return (thinks ? withoutThinking(text) : text).strip();
    }

    /** A reply that is one JSON object becomes its critique, then a line with its other fields. */
    static String unfolded(String text) {
        String bare = FENCE.matcher(text).replaceAll("").strip();
        if (!bare.startsWith("{") || !bare.endsWith("}")) {
            return text;
        }
        try {
            ObjectNode rest = Json.object();
            List<String> words = new ArrayList<>();
            JsonNode object = Json.MAPPER
                    .reader()
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .withFeatures(
                            JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
                            JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER,
                            JsonReadFeature.ALLOW_TRAILING_COMMA)
                    .readTree(bare);
            for (Map.Entry<String, JsonNode> field : object.properties()) {
                if (CRITIQUE_KEYS.contains(field.getKey().toLowerCase(Locale.ROOT))
                        && field.getValue().isTextual()) {
                    words.add(field.getValue().asText().strip());
                } else {
                    rest.set(field.getKey(), field.getValue());
                }
            }
            words.add(rest.toString());
            return String.join("\n\n", words).strip();
        } catch (JsonProcessingException notJson) {
            return text;
        }
    }

    private static String withoutThinking(String text) {
        Matcher opens = OPENS.matcher(text);
        Matcher closes = CLOSES.matcher(text);
        int first = opens.find() ? opens.start() : text.length();
        int end = -1;
        while (closes.find()) {
            // Some chat templates open the thinking themselves, so that only its end shows.
            first = closes.start() < first ? 0 : first;
            end = closes.end();
        }
        if (end < 0) {
            return text.substring(0, first);
        }
        return text.substring(0, first) + text.substring(end, opens.find(end) ? opens.start() : text.length());
    }
}
