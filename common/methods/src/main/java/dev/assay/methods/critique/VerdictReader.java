package dev.assay.methods.critique;

import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a comparison: a closing dictionary or JSON object, {@code [[A]]}, or LLMBar's {@code Output (a) is better}. */
public final class VerdictReader {
    private static final String QUOTE = "[\"'“”‘’]";
    private static final String IS = QUOTE + "\\s{0,8}[:：]\\s{0,8}" + QUOTE;
    private static final String NAMED = "(?:assistant|response|answer|model|output|助手|回答)[ _]?\\(?[12ab]\\)?";
    private static final String TIE = "tie|draw|equal|质量相当|平局";
    // A bare number is left out: 1 is the first response to some judges and the second to others.
    private static final String SIDE = "(?<value>" + NAMED + "|[abc]|first|second|" + TIE + ")";
    private static final String KEYS =
            "overall[ _]comparison[ _]result|综合比较结果|(?:final[ _])?verdict|winner|preference|better";
    private static final Statements STATEMENTS = new Statements(
            Stream.of(
                            QUOTE + "(?:" + KEYS + ")" + IS + SIDE + QUOTE + "(?=\\s{0,20}[,，}])",
                            "\\[\\[ ?" + SIDE + " ?]]",
                            "^[ *#]{0,8}(?:" + KEYS + ")[ *]{0,4}[:：][ *]{0,4}" + SIDE + "[ *.。]{0,4}$",
                            "Therefore, (?<value>Output \\([ab]\\)) is better",
                            "(?<value>Output \\([ab]\\)) is better",
                            "\\A(?<value>" + NAMED + ")\\.?\\z")
                    .map(form -> Pattern.compile(form, Pattern.CASE_INSENSITIVE | Pattern.MULTILINE))
                    .toList(),
            value -> side(value).name());

    private VerdictReader() {}

    /** The preference is in the order in which the judge saw the responses. */
    public static Reading<Preference> read(String reply, Shown shown) {
        Reading<Statements.Statement> found = STATEMENTS.find(reply, shown, "verdict");
        return found instanceof Reading.Read<Statements.Statement> read
                ? new Reading.Read<>(
                        Preference.valueOf(read.value().value()), Statements.critique(reply, read), read.argument())
                : new Reading.Unreadable<>(((Reading.Unreadable<Statements.Statement>) found).reason());
    }

    private static Preference side(String spelling) {
        String value = spelling.toLowerCase(Locale.ROOT);
        if (value.matches("c|" + TIE)) {
            return Preference.TIE;
        }
        return value.matches("first|.*[1a]\\)?") ? Preference.FIRST : Preference.SECOND;
    }
}
