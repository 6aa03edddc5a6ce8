package dev.assay.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenApiTest {
    private JsonNode document;

    @Test
    void answersHaveTheShapeThatIsDescribed(@TempDir Path folder) throws IOException {
        try (TestConsole console =
                new TestConsole(folder).withCorpus(100).start().sampled()) {
            console.label("ann", 5);
            document = console.get("/api/openapi.json").json();

            for (String path : List.of("corpus", "labels/next", "criteria", "criteria/detail", "runs", "live")) {
                JsonNode schema = document.get("paths")
                        .get("/api/" + path)
                        .at("/get/responses/200/content/application~1json/schema");
                check(
                        path,
                        console.get("/api/" + path + "?labeller=ann&name=digits")
                                .json(),
                        schema);
            }
        }
    }

    private void check(String place, JsonNode value, JsonNode schema) {
        if (schema.has("$ref")) {
            check(place, value, document.at(schema.get("$ref").asText().substring(1)));
        } else if (schema.has("anyOf")) {
            check(place, value, schema.get("anyOf").get(value.isNull() ? 1 : 0));
        } else {
            assertThat(schema.path("type").asText().replace("integer", "number"))
                    .as(place)
                    .isEqualToIgnoringCase(value.getNodeType().name());
            if (value.isArray()) {
                value.forEach(item -> check(place, item, schema.get("items")));
            }
            value.forEachEntry((name, field) ->
                    check(place + "." + name, field, schema.path("properties").path(name)));
        }
    }
}
