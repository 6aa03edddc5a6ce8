package dev.assay.report.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.files.DocumentFields;
import dev.assay.report.Figures;
import java.util.List;

/** Which fields of a scored row hold its text, raw score and source. A name with dots may be a path into the row. */
public record RowFields(String text, String reward, String source) {
    public static final RowFields DEFAULT = withText("");

    /** The name of the group of rows that have no source. */
    public static final String NO_SOURCE = "(no source)";

    /** What a report needs of a row. */
    public record Scored(
            String id, String source, String text, double z, double percentile, long tokens, boolean truncated) {}

    /** An empty name stands for the usual ones. */
    public static RowFields withText(String text) {
        return new RowFields(text, "reward", "source");
    }

    /** A row without a source is filed under its URL's host, which is what a crawl has. */
    public Scored read(JsonNode row) {
        JsonNode assay = row.path("assay");
        String origin = field(row, source).asText("");
        return new Scored(
                Figures.excerpt(assay.path("id").asText(), 200),
                Figures.excerpt(origin.isBlank() ? host(row.path("url").asText("")) : origin, 80),
                textOf(row),
                assay.path("z").asDouble(field(row, reward).asDouble()),
                assay.path("percentile").asDouble(),
                assay.path("total_tokens").asLong(),
                assay.path("truncated").asBoolean());
    }

    private String textOf(JsonNode row) {
        return (text.isEmpty() ? DocumentFields.USUAL : List.of(text))
                .stream()
                        .map(name -> field(row, name))
                        .filter(JsonNode::isTextual)
                        .map(JsonNode::asText)
                        .findFirst()
                        .orElse("");
    }

    private static JsonNode field(JsonNode row, String name) {
        return row.has(name) ? row.get(name) : row.at("/" + name.replace('.', '/'));
    }

    private static String host(String url) {
        int start = url.indexOf("://") + 3;
        int end = url.indexOf('/', start);
        return start < 3 ? NO_SOURCE : url.substring(start, end < 0 ? url.length() : end);
    }
}
