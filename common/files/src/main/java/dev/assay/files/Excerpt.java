package dev.assay.files;

import java.util.List;
import java.util.stream.Collectors;

/** Makes a user's text safe to quote in a message: short, and without characters that steer a terminal. */
final class Excerpt {
    private static final int LENGTH = 100;
    private static final int NAMES = 30;

    private Excerpt() {}

    static String of(String text) {
        String start = text.length() > LENGTH ? text.substring(0, LENGTH) + "..." : text;
        return Utf8.wellFormed(start).replaceAll("[\\p{Cc}\\p{Cf}\\u2028\\u2029]", "?");
    }

    static String ofNames(List<String> names) {
        String shown = names.stream().limit(NAMES).map(Excerpt::of).collect(Collectors.joining(", "));
        return names.isEmpty() ? "none" : names.size() > NAMES ? shown + ", ..." : shown;
    }
}
