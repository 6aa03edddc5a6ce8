package dev.assay.methods.flow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.core.Json;
import dev.assay.methods.criteria.CriteriaSet;
import dev.assay.methods.criteria.Criterion;
import java.util.List;

/**
 * What mining begins with.
 *
 * @param criteria take part from the first round, however they score
 * @param banned names that must not come back
 */
public record Start(KnowledgeBase knowledge, List<Criterion.Described> criteria, List<String> banned) {
    public static Start of(KnowledgeBase knowledge) {
        return new Start(knowledge, List.of(), List.of());
    }

    /** Goes on from the voters of a criteria file, or from the current criteria of a {@link ReferenceCheckpoint}. */
    public static Start from(KnowledgeBase knowledge, byte[] json, String source) {
        CriteriaSet earlier = CriteriaSet.parse(json, source);
        JsonNode file = Json.read(json, JsonNode.class);
        if (file.path("current_criteria").isEmpty()) {
            return new Start(
                    knowledge,
                    earlier.describedVoters().stream()
                            .map(voter -> (Criterion.Described) voter.criterion())
                            .toList(),
                    List.of());
        }
        return new Start(
                knowledge,
                KnowledgeBase.parse(Json.bytes(file.path("current_criteria")), source).criteria().stream()
                        .map(KnowledgeBase.Entry::criterion)
                        .toList(),
                file.path("banned_criteria").valueStream().map(JsonNode::asText).toList());
    }
}
