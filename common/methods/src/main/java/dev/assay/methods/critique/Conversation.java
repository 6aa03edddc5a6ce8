package dev.assay.methods.critique;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.core.BadInput;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A list of turns, as OpenAI's {@code {role, content}} or ShareGPT's {@code {from, value}}. */
final class Conversation {
    private static final Set<String> ASSISTANT = Set.of("assistant", "gpt", "model");

    private final JsonNode turns;
    private final String field;

    Conversation(JsonNode turns, String field) {
        if (!turns.isArray() || turns.valueStream().anyMatch(turn -> role(turn).isEmpty())) {
            throw new BadInput("the field '" + field + "' must be a list of {role, content}");
        }
        this.turns = turns;
        this.field = field;
    }

    /** The turns before the answer, or all of them where the answer is kept elsewhere. A lone turn is given bare. */
    String asked(boolean holdsAnswer) {
        int end = holdsAnswer ? lastAnswer() : turns.size();
        if (end == 1) {
            return content(turns.path(0));
        }
        return IntStream.range(0, end)
                .mapToObj(turns::path)
                .map(turn -> role(turn) + ": " + content(turn))
                .collect(Collectors.joining("\n\n"));
    }

    String answer() {
        return content(turns.path(lastAnswer()));
    }

    void replaceAnswer(String text) {
        ObjectNode turn = (ObjectNode) turns.path(lastAnswer());
        turn.put(turn.has("value") ? "value" : "content", text);
    }

    private int lastAnswer() {
        for (int i = turns.size() - 1; i >= 0; i--) {
            if (ASSISTANT.contains(role(turns.path(i)))) {
                return i;
            }
        }
        throw new BadInput("the field '" + field + "' has no assistant turn");
    }

    private static String role(JsonNode turn) {
        return turn.path(turn.has("role") ? "role" : "from").asText("").toLowerCase(Locale.ROOT);
    }

    private String content(JsonNode turn) {
        JsonNode content = turn.path(turn.has("value") ? "value" : "content");
        if (content.isArray()) {
            return content.valueStream().map(this::part).collect(Collectors.joining("\n"));
        }
        if (RowFields.absent(content) && turn.has("tool_calls")) {
            return turn.path("tool_calls").toString();
        }
        if (RowFields.absent(content) || content.isObject()) {
            throw new BadInput("a turn of the field '" + field + "' has no text in 'content'");
        }
        return content.asText();
    }

    private String part(JsonNode part) {
        JsonNode text = part.isTextual() ? part : part.path("text");
        if (!text.isTextual()) {
            throw new BadInput("a turn of the field '" + field + "' holds something other than text");
        }
        return text.asText();
    }
}
