package dev.assay.methods.critique;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The part of a reply that the judge says in its own voice: no echo of the prompt, and no thinking. */
public final class OwnWords {
    private static final String TAG = "(?:think|thinking|reasoning|thought)";
    private static final Pattern OPENS = Pattern.compile("(?i)<" + TAG + ">|\\[THINK]");
    private static final Pattern CLOSES = Pattern.compile("(?i)</" + TAG + ">|\\[/THINK]");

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
