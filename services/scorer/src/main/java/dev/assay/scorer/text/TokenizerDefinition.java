package dev.assay.scorer.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.core.BadInput;
import dev.assay.core.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** Edits a {@code tokenizer.json} so that it neither pads nor cuts, and cannot find a special token in a text. */
final class TokenizerDefinition {
    private TokenizerDefinition() {}

    static String read(Path file, boolean keepSpecialTokens) {
        if (!Files.isRegularFile(file)) {
            throw new BadInput(
                    file + " is missing. Load the tokenizer with transformers and save it into that folder.");
        }
        try {
            if (!(Json.MAPPER.readTree(file.toFile()) instanceof ObjectNode definition)) {
                throw new IOException("not an object");
            }
            definition.putNull("truncation").putNull("padding");
            if (!keepSpecialTokens) {
                hideSpecialTokens(definition);
            }
            return Json.text(definition);
        } catch (IOException e) {
            throw new BadInput(file + " is not a tokenizer's JSON. Save it again with transformers.", e);
        }
    }

    /** The tokens around a text keep working, since the post-processor holds their ids itself. */
    private static void hideSpecialTokens(ObjectNode definition) {
        JsonNode vocabulary = definition.path("model").path("vocab");
        String unguessable = UUID.randomUUID().toString();
        ArrayNode kept = Json.MAPPER.createArrayNode();
        for (JsonNode token : definition.path("added_tokens")) {
            String spelling = token.path("content").asText();
            JsonNode piece = vocabulary.path(token.path("id").asInt());
            if (!token.path("special").asBoolean()) {
                kept.add(token);
            } else if (piece instanceof ArrayNode unigram) {
                // A unigram model would match the piece by itself.
                unigram.set(0, unguessable + spelling);
            } else if (!vocabulary.has(spelling)) {
                // Tokens outside the vocabulary are numbered in order, so this one must keep its place.
                kept.add(((ObjectNode) token).put("content", unguessable + spelling));
            }
        }
        definition.set("added_tokens", kept);
    }
}
