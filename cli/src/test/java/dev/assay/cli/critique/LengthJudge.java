package dev.assay.cli.critique;

import dev.assay.testing.FakeLlm.Request;
import dev.assay.testing.FakeLlm.Response;
import java.util.Optional;

/** A judge for whom longer is better. It babbles at a response that says "garble". */
final class LengthJudge {
    static final String REVISION = "revised";

    private LengthJudge() {}

    static Response answer(Request request) {
        Optional<String> single = request.quoted("response");
        Optional<String> first = request.quoted("response-1");
        if (request.quoted("critique").isPresent()) {
            return Response.text(REVISION);
        }
        if (request.text().contains("garble")) {
            return Response.text("Hmm.");
        }
        if (single.isPresent()) {
            int score = single.get().length();
            return Response.text("{\"critique\": \"Say more.\", \"Factuality\": 2, \"Overall Score\": " + score + "}");
        }
        if (first.isEmpty()) {
            return Response.text("A pseudo reference.");
        }
        String winner = first.get().length()
                        > request.quoted("response-2").orElseThrow().length()
                ? "1"
                : "2";
        return Response.text(
                "Assistant " + winner + " says more. {'Overall Comparison Result': 'Assistant " + winner + "'}");
    }
}
