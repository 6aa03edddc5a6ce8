package dev.assay.methods.critique;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.core.BadInput;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a user's row keeps its parts. A name with dots reaches into nested objects. A row without the question's field
 * may be a conversation instead, whose last assistant turn is the response. Every method throws {@link BadInput} with
 * the field's name where a row cannot be used.
 */
public record RowFields(
        String question,
        String response,
        String first,
        String second,
        String reference,
        String category,
        String messages) {
    public static final RowFields DEFAULT =
            new RowFields("question", "response", "response_1", "response_2", "reference", "category", "messages");

    /** The value at a name or dotted path; a missing node where there is none. */
    public static JsonNode at(JsonNode row, String name) {
        if (row.has(name)) {
            return row.path(name);
        }
        JsonNode node = row;
        for (String step : name.split("\\.", -1)) {
            node = node.isArray() && step.matches("\\d{1,6}") ? node.path(Integer.parseInt(step)) : node.path(step);
        }
        return node;
    }

    public static boolean absent(JsonNode value) {
        return value.isMissingNode() || value.isNull();
    }

    public Question questionOf(JsonNode row) {
        String text = isConversation(row) ? conversation(row).asked(!hasOwnResponses(row)) : text(row, question);
        if (text.isBlank()) {
            throw new BadInput("the field '" + (isConversation(row) ? messages : question) + "' holds no question");
        }
        JsonNode kind = at(row, category);
        return new Question(text, kind.isValueNode() && !kind.isNull() ? kind.asText() : null, referenceOf(row));
    }

    /** An empty response is still a response, and is graded. */
    public String responseOf(JsonNode row) {
        return inConversation(row) ? conversation(row).answer() : text(row, response);
    }

    public Submission single(JsonNode row) {
        return new Submission(questionOf(row), List.of(responseOf(row)));
    }

    public Submission pair(JsonNode row) {
        return new Submission(questionOf(row), responsesOf(row));
    }

    public List<String> responsesOf(JsonNode row) {
        return List.of(text(row, first), text(row, second));
    }

    public boolean isPair(JsonNode row) {
        return !absent(at(row, first)) || !absent(at(row, second));
    }

    /** Puts a new response where {@link #responseOf} found the old one, and names the row's field that changed. */
    public String replaceResponse(ObjectNode row, String text) {
        String path = inConversation(row) ? messages : response;
        int dot = path.lastIndexOf('.');
        if (inConversation(row)) {
            conversation(row).replaceAnswer(text);
        } else if (row.has(path)) {
            row.put(path, text);
        } else if (at(row, path.substring(0, dot)) instanceof ArrayNode list) {
            list.set(Integer.parseInt(path.substring(dot + 1)), text);
        } else {
            ((ObjectNode) at(row, path.substring(0, dot))).put(path.substring(dot + 1), text);
        }
        return row.has(path) ? path : path.substring(0, path.indexOf('.'));
    }

    private @Nullable String referenceOf(JsonNode row) {
        JsonNode value = at(row, reference);
        if (value.isArray()) {
            // MT-Bench keeps a reference for each turn; the last turn is the one judged.
            value = value.path(value.size() - 1);
        }
        if (value.isContainerNode()) {
            throw new BadInput("the field '" + reference + "' must be text");
        }
        return absent(value) || value.asText().isBlank() ? null : value.asText();
    }

    private boolean isConversation(JsonNode row) {
        return absent(at(row, question)) && !absent(at(row, messages));
    }

    private boolean inConversation(JsonNode row) {
        return absent(at(row, response)) && !absent(at(row, messages));
    }

    private boolean hasOwnResponses(JsonNode row) {
        return !absent(at(row, response)) || isPair(row);
    }

    private Conversation conversation(JsonNode row) {
        return new Conversation(at(row, messages), messages);
    }

    private static String text(JsonNode row, String name) {
        JsonNode value = at(row, name);
        if (absent(value)) {
            throw new BadInput("the field '" + name + "' is missing");
        }
        if (value.isContainerNode()) {
            throw new BadInput("the field '" + name + "' must be text");
        }
        return value.asText();
    }
}
