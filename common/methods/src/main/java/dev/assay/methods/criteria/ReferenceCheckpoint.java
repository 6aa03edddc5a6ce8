package dev.assay.methods.criteria;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.core.Json;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A checkpoint of CritiQ's own code. Only its criteria are read, since the rest may hold API keys. */
public final class ReferenceCheckpoint {
    private static final double FINAL_ACCURACY = 0.75;

    private ReferenceCheckpoint() {}

    public static boolean is(JsonNode file) {
        return file.has("all_criteria") || file.has("current_criteria");
    }

    /** As a criteria file that votes as the reference does: each best version at or above its default bar, by majority. */
    static ObjectNode asCriteriaFile(JsonNode checkpoint) {
        ObjectNode file = Json.object().set("vote", Json.tree(VoteRule.MAJORITY));
        ArrayNode criteria = file.putArray("criteria");
        for (JsonNode best : bestVersions(checkpoint)) {
            double score = best.path("score").asDouble();
            criteria.addObject()
                    .put("name", best.path("name").asText(""))
                    .put("description", best.path("description").asText(""))
                    .put("enabled", score >= FINAL_ACCURACY)
                    .put("note", "scored " + score + " in the checkpoint");
        }
        return file;
    }

    /** One for each name, best first. */
    public static List<JsonNode> bestVersions(JsonNode checkpoint) {
        Set<String> names = new HashSet<>();
        return Stream.of("all_criteria", "current_criteria")
                .flatMap(field -> checkpoint.path(field).valueStream())
                .sorted(Comparator.comparingDouble(
                        criterion -> -criterion.path("score").asDouble()))
                .filter(criterion -> names.add(criterion.path("name").asText()))
                .toList();
    }
}
