package dev.assay.report;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An element. Every string given to it is escaped, and there is no way to add raw markup. */
public final class Html {
    private static final Pattern NAME = Pattern.compile("[a-zA-Z][a-zA-Z0-9-]*");

    private final String tag;
    private final Map<String, String> attributes = new LinkedHashMap<>();
    private final List<Object> children = new ArrayList<>();

    private Html(String tag) {
        this.tag = tag;
    }

    /**
     * An element such as {@code "p"} or, with classes, {@code "p.note.warn"}. A child is an element, an iterable of
     * children, null for nothing, or any other value, which becomes text.
     */
    public static Html of(String selector, @Nullable Object... children) {
        int dot = selector.indexOf('.');
        Html element = new Html(checked(dot < 0 ? selector : selector.substring(0, dot)));
        if (dot >= 0) {
            element.with("class", selector.substring(dot + 1).replace('.', ' '));
        }
        return element.add(children);
    }

    public Html add(@Nullable Object... more) {
        for (Object child : more) {
            if (child instanceof Collection<?> many) {
                many.forEach(item -> add(item));
            } else if (child != null) {
                children.add(child);
            }
        }
        return this;
    }

    /** Sets an attribute. A {@code Double} is written with one decimal, which is enough for a coordinate. */
    public Html with(String name, Object value) {
        attributes.put(checked(name), value instanceof Double number ? Figures.fixed(number, 1) : value.toString());
        return this;
    }

    @Override
    public String toString() {
        StringBuilder out = new StringBuilder();
        write(out);
        return out.toString();
    }

    private void write(StringBuilder out) {
        out.append('<').append(tag);
        attributes.forEach((name, value) -> {
            out.append(' ').append(name).append("=\"");
            escape(value, out);
            out.append('"');
        });
        out.append('>');
        for (Object child : children) {
            if (child instanceof Html element) {
                element.write(out);
            } else {
                escape(child.toString(), out);
            }
        }
        out.append("</").append(tag).append('>');
    }

    private static void escape(String text, StringBuilder out) {
        text.codePoints().forEach(point -> {
            switch (point) {
                case '&' -> out.append("&amp;");
                case '<' -> out.append("&lt;");
                case '>' -> out.append("&gt;");
                case '"' -> out.append("&quot;");
                case '\n', '\r', '\t' -> out.append((char) point);
                // Half a surrogate pair cannot be written as UTF-8, and control codes are not valid HTML.
                default ->
                    out.appendCodePoint(
                            point < ' ' || Character.getType(point) == Character.SURROGATE ? 0xFFFD : point);
            }
        });
    }

    private static String checked(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException("Not a name for an element or attribute: " + name);
        }
        return name;
    }
}
