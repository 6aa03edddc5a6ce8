package dev.assay.methods.measures;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The catalogue of measured values, in the order of {@link Measures#of}. */
public enum Measure {
    LENGTH(0.25, "longer text", "shorter text", "the logarithm of the number of characters"),
    LINE_LENGTH(0.05, "longer lines", "shorter lines", "the logarithm of the mean width of a line"),
    SHORT_LINES(0.02, "more very short lines", "fewer very short lines", "the share of lines under 30 characters"),
    PARAGRAPHS(
            0.02,
            "more text in full paragraphs",
            "less text in full paragraphs",
            "the share of the text in lines of 200 characters or more"),
    FINISHED_LINES(
            0.02,
            "more lines that end a sentence",
            "fewer lines that end a sentence",
            "the share of lines that end in sentence punctuation"),
    REPEATED_LINES(0.01, "more repeated lines", "fewer repeated lines", "the share of lines seen earlier in the text"),
    LIST_LINES(0.02, "more list items", "fewer list items", "the share of lines that start with a bullet"),
    ELLIPSES(0.001, "more ellipses", "fewer ellipses", "ellipses per word"),
    CAPITALS(0.003, "more capital letters", "fewer capital letters", "the share of letters that are capitals"),
    CAPITALISED_WORDS(
            0.01, "more capitalised words", "fewer capitalised words", "the share of words that start with a capital"),
    SHOUTED_WORDS(
            0.002,
            "more words in all capitals",
            "fewer words in all capitals",
            "the share of words of three or more letters, all capitals"),
    DIGITS(0.002, "more digits", "fewer digits", "the share of characters that are digits"),
    LETTERS(
            0.003,
            "more letters among its characters",
            "fewer letters among its characters",
            "the share of visible characters that are letters"),
    SYMBOLS(
            0.001,
            "more symbols",
            "fewer symbols",
            "the share of characters that are neither letters, digits nor ordinary punctuation"),
    COMMAS(0.003, "more commas", "fewer commas", "commas per word"),
    EXCLAMATIONS(0.001, "more exclamation marks", "fewer exclamation marks", "exclamation marks per word"),
    QUESTIONS(0.001, "more questions", "fewer questions", "question marks per word"),
    QUOTATIONS(0.002, "more quotations", "fewer quotations", "double quotation marks per word"),
    SENTENCE_LENGTH(
            0.05,
            "longer sentences",
            "shorter sentences",
            "the logarithm of the words between sentence ends or line breaks"),
    WORD_LENGTH(0.05, "longer words", "shorter words", "the mean length of a word, in scripts with spaces"),
    LONG_WORDS(0.005, "more long words", "fewer long words", "the share of words of nine letters or more"),
    FUNCTION_WORDS(
            0.01,
            "more of the small words of running prose",
            "fewer of the small words of running prose",
            "the share of words that are articles, prepositions, particles and the like"),
    REASONING_WORDS(
            0.001,
            "more words that link reasons",
            "fewer words that link reasons",
            "the share of words like 'because' and 'therefore'"),
    PERSONAL_WORDS(
            0.003,
            "more first and second person",
            "less first and second person",
            "the share of words like 'I' and 'you'"),
    BOILERPLATE_WORDS(
            0.001,
            "more shop and site boilerplate",
            "less shop and site boilerplate",
            "the share of words like 'login', 'cart' and 'cookies'"),
    LINKS(0.001, "more web addresses", "fewer web addresses", "web addresses per word"),
    VOCABULARY(0.01, "more varied words", "less varied words", "the share of words not among the 50 before them"),
    REPEATED_PHRASES(
            0.005,
            "more repeated phrases",
            "fewer repeated phrases",
            "the share of three-word phrases seen earlier in the text"),
    COMPRESSIBILITY(
            0.01,
            "text that compresses more",
            "text that compresses less",
            "the share of four-character runs seen earlier, in the first 2,048 characters"),
    BROKEN_CHARACTERS(
            0.0002,
            "more broken characters",
            "fewer broken characters",
            "the share of control, replacement and wrongly decoded characters"),
    MIXED_SCRIPTS(
            0.005,
            "more mixing of scripts",
            "less mixing of scripts",
            "the share of letters outside the text's main script"),
    MARKUP(0.001, "more HTML markup", "less HTML markup", "closing tags and character entities per word"),
    BLANK_LINES(0.03, "more blank lines", "fewer blank lines", "the share of lines that are blank"),
    LONGEST_LINE(0.1, "a longer longest line", "a shorter longest line", "the logarithm of the widest line's width"),
    INDENTED_LINES(0.03, "more indented lines", "fewer indented lines", "the share of lines that are indented"),
    COMMENT_LINES(
            0.02,
            "more code comments",
            "fewer code comments",
            "the share of lines that start like a comment or a docstring"),
    STATEMENT_LINES(
            0.03, "more lines of code", "fewer lines of code", "the share of lines that end in a semicolon or a brace"),
    COMPOUND_NAMES(
            0.005, "more compound names", "fewer compound names", "the share of words in camelCase or snake_case"),
    SINGLE_LETTERS(
            0.005,
            "more one-letter words",
            "fewer one-letter words",
            "the share of words of one letter, in scripts with spaces"),
    UNBALANCED_BRACKETS(
            0.02, "more unbalanced brackets", "fewer unbalanced brackets", "the share of brackets without a partner"),
    MATH_NOTATION(
            0.002, "more mathematical notation", "less mathematical notation", "operators and LaTeX commands per word"),
    EQUATION_LINES(
            0.02,
            "more lines with an equation",
            "fewer lines with an equation",
            "the share of lines with an equals sign"),
    NUMBERED_STEPS(
            0.02, "more numbered steps", "fewer numbered steps", "the share of lines that start like '1.' or '2)'");

    private static final double ROUNDING = 1e-9;
    private static final Set<Measure> PER_WORD = EnumSet.of(
            ELLIPSES,
            SHOUTED_WORDS,
            COMMAS,
            EXCLAMATIONS,
            QUESTIONS,
            QUOTATIONS,
            LONG_WORDS,
            REASONING_WORDS,
            PERSONAL_WORDS,
            BOILERPLATE_WORDS,
            LINKS,
            MARKUP,
            COMPOUND_NAMES,
            SINGLE_LETTERS,
            MATH_NOTATION);

    private final double tolerance;
    private final String more;
    private final String less;
    private final String description;

    Measure(double tolerance, String more, String less, String description) {
        this.tolerance = tolerance;
        this.more = more;
        this.less = less;
        this.description = description;
    }

    public static Optional<Measure> named(String id) {
        return Arrays.stream(values())
                .filter(measure -> measure.id().equals(id))
                .findFirst();
    }

    /** The name in files, such as {@code short_lines}. */
    @JsonValue
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Its place among the values of a text. */
    @SuppressWarnings("EnumOrdinal") // The order is part of the format.
    public int index() {
        return ordinal();
    }

    /**
     * Whether two texts differ enough in this measure to be told apart by it. Rates must differ by one occurrence in the
     * shorter text, or a short text would lose on every rare thing for having no room to hold it.
     */
    public boolean separates(double[] a, double[] b) {
        double gap = Math.abs(a[index()] - b[index()]);
        double occurrences = gap * Math.max(1, Math.min(a[Measures.WORDS], b[Measures.WORDS]));
        return gap > tolerance && (!PER_WORD.contains(this) || occurrences > 1 - ROUNDING);
    }

    /** What a higher or a lower value means, such as "fewer very short lines". */
    public String phrase(boolean higher) {
        return higher ? more : less;
    }

    /** What is counted. */
    public String description() {
        return description;
    }
}
