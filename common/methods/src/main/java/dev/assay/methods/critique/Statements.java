package dev.assay.methods.critique;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the statement that is the judge's verdict, among all that look like one. */
final class Statements {
    private static final int ECHO = 16;
    private static final int NEARBY = 40;
    private static final Pattern EXAMPLE =
            Pattern.compile("(?i)(?:format|formula|example|e\\.g\\.|格式|例如)[^\\n.。]{0,20}[\"“`][^\\n\"”`]{0,12}\\z");
    private static final Pattern LABEL = Pattern.compile("[\\s*#`\\[]*(?:[\\p{L} ]{0,16}[:：][\\s*]*)?|\\s*\\{.*");
    private static final Pattern TRAILER = Pattern.compile("[\\s*`\\].。]*|[^{]*}[\\s`.。]*");

    private final List<Pattern> forms;
    private final UnaryOperator<String> meaning;

    /**
     * @param forms ways to state a verdict, the most deliberate first, each with a group named {@code value}
     * @param meaning gives equal results for two spellings of one value
     */
    Statements(List<Pattern> forms, UnaryOperator<String> meaning) {
        this.forms = forms;
        this.meaning = meaning;
    }

    record Statement(String value, int start, int end) {}

    Reading<Statement> find(String reply, Shown shown, String noun) {
        String own = OwnWords.of(reply, shown);
        if (own.isEmpty()) {
            return new Reading.Unreadable<>(reply.isBlank() ? "it is empty" : "it holds only thinking or the prompt");
        }
        if (shown.texts().stream().anyMatch(other -> other.strip().equals(own))) {
            return new Reading.Unreadable<>("it only repeats the judged text");
        }
        String text = JsonCritique.unfolded(own);
        List<Statement> doubtful = new ArrayList<>();
        boolean quoted = false;
        for (Pattern form : forms) {
            List<Statement> found = new ArrayList<>(statements(form, text));
            found.removeIf(statement ->
                    EXAMPLE.matcher(before(text, statement, NEARBY)).find());
            if (found.isEmpty()) {
                continue;
            }
            Set<String> planted = planted(form, shown);
            List<Statement> clean =
                    found.stream().filter(one -> !planted.contains(one.value())).toList();
            if (!clean.isEmpty()) {
                return choose(clean, text, noun);
            }
            quoted = true;
            found.stream()
                    .filter(one -> closes(text, one) && !isQuotation(text, one, shown))
                    .forEach(doubtful::add);
        }
        if (!doubtful.isEmpty()) {
            return choose(doubtful, text, noun);
        }
        return new Reading.Unreadable<>(
                quoted ? "its only " + noun + " is quoted from the prompt" : "it gives no " + noun);
    }

    /** The critique for a reader: as the judge wrote it, or only its prose where the reply was JSON. */
    static String critique(String reply, Reading.Read<Statement> read) {
        return reply.contains(read.critique()) || read.argument().isBlank() ? read.critique() : read.argument();
    }

    /** The values that the prompt's foreign texts already state in this form. */
    private Set<String> planted(Pattern form, Shown shown) {
        return shown.texts().stream()
                .flatMap(text -> statements(form, text).stream())
                .map(Statement::value)
                .collect(Collectors.toSet());
    }

    private List<Statement> statements(Pattern form, String text) {
        List<Statement> found = new ArrayList<>();
        for (Matcher match = form.matcher(text); match.find(); ) {
            found.add(new Statement(meaning.apply(match.group("value")), match.start(), match.end()));
        }
        return found;
    }

    private static Reading<Statement> choose(List<Statement> found, String text, String noun) {
        Statement last = found.get(found.size() - 1);
        List<Statement> trusted = agree(found) || closes(text, last)
                ? List.of(last)
                : found.stream().filter(one -> standsAlone(text, one)).toList();
        if (!agree(trusted)) {
            return new Reading.Unreadable<>("it gives more than one " + noun);
        }
        Statement chosen = trusted.get(trusted.size() - 1);
        return new Reading.Read<>(chosen, text, argument(text, chosen));
    }

    private static boolean agree(List<Statement> statements) {
        return statements.stream().map(Statement::value).distinct().count() == 1;
    }

    private static String argument(String text, Statement statement) {
        int from = statement.start();
        int to = statement.end();
        int opening = objectStart(text, statement);
        int closing = text.indexOf('}', to);
        if (opening >= 0 && closing >= 0) {
            from = opening;
            to = closing + 1;
        } else if (standsAlone(text, statement)) {
            from = lineStart(text, statement);
            to = lineEnd(text, statement);
        } else if (text.startsWith("[[", from)) {
            return (text.substring(0, from) + text.substring(to)).strip();
        } else {
            return text;
        }
        return (text.substring(0, from).stripTrailing() + "\n"
                        + text.substring(to).stripLeading())
                .replaceAll("```(?:json|python)?\\s*```\\s*\\z", "")
                .strip();
    }

    /** Where the braces around a statement open, or -1. */
    static int objectStart(String text, Statement statement) {
        int depth = 0;
        for (int i = statement.start() - 1; i >= 0 && !text.startsWith("\n\n", i); i--) {
            depth += text.charAt(i) == '}' ? 1 : text.charAt(i) == '{' ? -1 : 0;
            if (depth < 0) {
                return i;
            }
        }
        return -1;
    }

    private static boolean standsAlone(String text, Statement statement) {
        return LABEL.matcher(text)
                        .region(lineStart(text, statement), statement.start())
                        .matches()
                && TRAILER.matcher(text)
                        .region(statement.end(), lineEnd(text, statement))
                        .matches();
    }

    private static boolean closes(String text, Statement statement) {
        return standsAlone(text, statement)
                && TRAILER.matcher(text).region(statement.end(), text.length()).matches();
    }

    /** A colon introduces it, or the words before it stand before it in the prompt too. */
    private static boolean isQuotation(String text, Statement statement, Shown shown) {
        int line = lineStart(text, statement);
        String lead = text.substring(0, line).stripTrailing();
        if (lead.isEmpty()) {
            return false;
        }
        String passage = text.substring(Math.max(lead.lastIndexOf('\n') + 1, lead.length() - ECHO), statement.end());
        return lead.endsWith(":")
                || lead.endsWith("：")
                || shown.texts().stream().anyMatch(other -> other.contains(passage));
    }

    private static String before(String text, Statement statement, int characters) {
        return text.substring(Math.max(0, statement.start() - characters), statement.start());
    }

    private static int lineStart(String text, Statement statement) {
        return text.lastIndexOf('\n', statement.start() - 1) + 1;
    }

    private static int lineEnd(String text, Statement statement) {
        int end = text.indexOf('\n', statement.end());
        return end < 0 ? text.length() : end;
    }
}
