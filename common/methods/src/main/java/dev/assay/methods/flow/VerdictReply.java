package dev.assay.methods.flow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.core.Json;
import dev.assay.llm.JsonReply;
import dev.assay.methods.criteria.Verdict;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a worker's reply: JSON, or else a last line that holds nothing but the verdict. */
record VerdictReply(Verdict verdict, String reason) {
    private static final int LONGEST_REASON = 4000;
    private static final Pattern LAST_LINE =
            Pattern.compile("(?i)[\\s*#>`]*+(?:(?:final )?(?:answer|verdict)|答案|结论)[\\s*]*+[:：](.{1,30})");
    private static final Pattern DECORATION = Pattern.compile("(?i)text-?|文本|[\\s*`\"'\\[\\]().。]");
    private static final Set<String> UNSURE = Set.of("unsure", "none", "null", "tie", "不确定");
    private static final Map<String, Verdict> OF_A_PAIR = Map.of("a", Verdict.A, "b", Verdict.B);
    private static final Map<String, Verdict> OF_ONE_TEXT =
            Map.of("yes", Verdict.A, "是", Verdict.A, "no", Verdict.B, "否", Verdict.B);

    static ObjectNode schema(boolean single, int reasonCharacters) {
        ObjectNode properties = Json.object();
        if (reasonCharacters > 0) {
            properties.set("reason", JsonReply.text(reasonCharacters));
        }
        properties.set(
                "answer", single ? JsonReply.string("yes", "no", "unsure") : JsonReply.string("A", "B", "unsure"));
        return JsonReply.object(properties);
    }

    /** A verdict that the reply only repeats from the judged texts is none. */
    static Optional<VerdictReply> read(String reply, Texts texts) {
        Optional<JsonNode> json = JsonReply.last(reply, "answer", List.of(texts.a(), texts.b()));
        if (json.isPresent()) {
            JsonNode reason = json.get().has("reason")
                    ? json.get().path("reason")
                    : json.get().path("thought");
            return of(json.get().path("answer").asText(), reason.asText(""), texts);
        }
        String text = reply.strip();
        int lastLine = text.lastIndexOf('\n') + 1;
        Matcher stated = LAST_LINE.matcher(text.substring(lastLine));
        if (!stated.matches()) {
            return text.length() <= 12 ? of(text, "", texts) : Optional.empty();
        }
        boolean echoed =
                lastLine > 0 && (texts.a().contains(stated.group()) || texts.b().contains(stated.group()));
        return echoed ? Optional.empty() : of(stated.group(1), text.substring(0, lastLine), texts);
    }

    private static Optional<VerdictReply> of(String answer, String reason, Texts texts) {
        String word = DECORATION.matcher(answer).replaceAll("").toLowerCase(Locale.ROOT);
        Verdict verdict = UNSURE.contains(word) ? Verdict.UNSURE : (texts.single() ? OF_ONE_TEXT : OF_A_PAIR).get(word);
        return Optional.ofNullable(verdict)
                .map(found -> new VerdictReply(
                        found,
                        Texts.one(reason.strip()).cut(LONGEST_REASON, "…").a()));
    }
}
