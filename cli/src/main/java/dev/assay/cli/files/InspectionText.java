package dev.assay.cli.files;

import dev.assay.files.Inspection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** An inspection as a person reads it. */
final class InspectionText {
    private static final int WIDEST_NAME = 40;

    private final StringBuilder text = new StringBuilder();

    private InspectionText() {}

    static String of(Inspection found) {
        InspectionText page = new InspectionText();
        page.text.append(found.input());
        page.add("format", List.of(format(found)));
        page.add("rows", List.of(rows(found)));
        page.add("text", found.textField().stream().toList());
        page.add("length", found.lengths().map(InspectionText::lengths).stream().toList());
        page.add("labels", found.labels().isEmpty() ? List.of() : List.of(counts(found.labels())));
        page.add("fields", fields(found));
        page.add(
                "problems",
                found.problems().isEmpty()
                        ? List.of("none")
                        : found.problems().stream().map(InspectionText::problem).toList());
        return page.text.toString();
    }

    private void add(String heading, List<String> lines) {
        for (int i = 0; i < lines.size(); i++) {
            text.append(print(
                    "\n  %-9s %s",
                    i == 0 ? heading : "", lines.get(i).replace('\n', ' ').stripTrailing()));
        }
    }

    private static String format(Inspection found) {
        String size = found.bytes() < 0 ? "" : print(", %,d bytes", found.bytes());
        if (found.formats().isEmpty()) {
            return "empty" + size;
        }
        return (found.files() == 1
                        ? found.formats().keySet().iterator().next()
                        : print("%,d files: %s", found.files(), counts(found.formats())))
                + size;
    }

    private static String rows(Inspection found) {
        String read = print(found.complete() ? "%,d" : "the first %,d", found.rows());
        boolean textless =
                found.usable() == 0 && found.rows() > 0 && !found.fields().isEmpty();
        return textless
                ? read + ", none with usable text; name its field with --text-field"
                : read + print(", of which %,d usable as %s", found.usable(), found.kind());
    }

    private static String lengths(Inspection.Lengths lengths) {
        return print(
                "%,d to %,d characters, median %,d, 95th percentile %,d, %,d in all",
                lengths.least(), lengths.most(), lengths.median(), lengths.p95(), lengths.total());
    }

    private static String counts(Map<String, Long> counts) {
        return counts.entrySet().stream()
                .map(count -> print("%s (%,d)", count.getKey(), count.getValue()))
                .collect(Collectors.joining(", "));
    }

    private static List<String> fields(Inspection found) {
        int width = Math.min(
                WIDEST_NAME,
                found.fields().stream()
                        .mapToInt(field -> field.name().length())
                        .max()
                        .orElse(0));
        return found.fields().stream()
                .map(field -> print(
                        "%-" + (width + 1) + "." + 2 * WIDEST_NAME + "s %s%s",
                        field.name(),
                        field.types().isEmpty() ? "null" : String.join(" or ", field.types()),
                        field.rows() == found.rows() ? "" : print(", in %,d", field.rows())))
                .toList();
    }

    private static String problem(Inspection.Problem problem) {
        return print("%,d like %s", problem.rows(), problem.first().sentence());
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String print(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
