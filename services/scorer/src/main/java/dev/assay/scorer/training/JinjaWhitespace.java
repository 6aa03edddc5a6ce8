package dev.assay.scorer.training;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Removes the whitespace of a template that Jinja would, with {@code trim_blocks} and {@code lstrip_blocks} as chat
 * templates have them. Jinjava keeps some of it, which would put indentation into every prompt of Qwen2.5 and Llama 3.1.
 */
final class JinjaWhitespace {
    private static final Pattern OPENING = Pattern.compile("\\{([{%#])([-+]?)");
    private static final String COMMENT = "#";
    private static final String EXPRESSION = "{";

    private JinjaWhitespace() {}

    /** The same template without comments, and with no mark or whitespace that an engine would have to judge. */
    static String applied(String template) {
        String source = template.replaceAll("\r\n?", "\n").replaceFirst("\n\\z", "");
        StringBuilder out = new StringBuilder();
        Matcher tag = OPENING.matcher(source);
        int from = 0;
        while (tag.find(from)) {
            String kind = tag.group(1);
            String closing = kind.equals(EXPRESSION) ? "}}" : kind + "}";
            int end = kind.equals(COMMENT) ? source.indexOf(closing, tag.end()) : end(source, tag.end(), closing);
            if (end < 0) {
                break;
            }
            out.append(source, from, textEnd(source, from, tag));
            char last = end > tag.end() ? source.charAt(end - 1) : ' ';
            boolean marked = last == '-' || (last == '+' && !kind.equals(EXPRESSION));
            if (!kind.equals(COMMENT)) {
                out.append('{')
                        .append(kind)
                        .append(' ')
                        .append(source, tag.end(), marked ? end - 1 : end)
                        .append(' ')
                        .append(closing);
            }
            from = end + closing.length();
            if (last == '-') {
                while (from < source.length() && Character.isWhitespace(source.charAt(from))) {
                    from++;
                }
            } else if (!marked && !kind.equals(EXPRESSION) && source.startsWith("\n", from)) {
                from++;
            }
        }
        return out.append(source, from, source.length()).toString();
    }

    /** Where the text before a tag ends: a minus takes all its whitespace, and a block its own indentation. */
    private static int textEnd(String source, int from, Matcher tag) {
        boolean all = tag.group(2).equals("-");
        int end = tag.start();
        while (end > from
                && Character.isWhitespace(source.charAt(end - 1))
                && (all || source.charAt(end - 1) != '\n')) {
            end--;
        }
        boolean indentedBlock = tag.group(2).isEmpty()
                && !tag.group(1).equals(EXPRESSION)
                && (end == 0 || source.charAt(end - 1) == '\n');
        return all || indentedBlock ? end : tag.start();
    }

    /** The place of the closing that is in no string and no braces, or -1. */
    private static int end(String source, int from, String closing) {
        char quote = 0;
        int depth = 0;
        int at = from;
        while (at < source.length()) {
            char c = source.charAt(at);
            if (quote != 0) {
                at += c == '\\' ? 1 : 0;
                quote = c == quote ? 0 : quote;
            } else if (depth == 0 && source.startsWith(closing, at)) {
                return at;
            } else if (c == '"' || c == '\'') {
                quote = c;
            } else {
                depth += c == '{' ? 1 : c == '}' ? -1 : 0;
            }
            at++;
        }
        return -1;
    }
}
