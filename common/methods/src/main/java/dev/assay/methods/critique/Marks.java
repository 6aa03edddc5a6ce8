package dev.assay.methods.critique;

import dev.assay.core.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** The scores of one grading. A dimension whose score was missing or out of range is left out. */
public record Marks(double overall, Map<String, Double> dimensions) {
    static String key(Language language) {
        return language.pick("Overall Score", "综合得分");
    }

    /** The line with which a critique ends. */
    public String closing(Language language) {
        Map<String, Double> all = new LinkedHashMap<>(dimensions);
        all.put(key(language), overall);
        return all.entrySet().stream()
                .map(mark -> Json.text(mark.getKey()) + ": " + Scale.number(mark.getValue()))
                .collect(Collectors.joining(", ", "{", "}"));
    }
}
