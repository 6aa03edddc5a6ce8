package dev.assay.cli.ops;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.assay.testing.Needs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;

/** The objects that Helm renders for a release named {@code assay}. */
record Chart(List<JsonNode> objects) {
    static final YAMLMapper YAML = new YAMLMapper();

    /** Renders one of the value sets in {@code helm/ci}, changed by {@code key=value} pairs. */
    static Chart render(String form, String... values) {
        return parse(template(form, values).ok());
    }

    static Program.Result template(String form, String... values) {
        List<String> sets = Arrays.stream(values).map(value -> "--set=" + value).toList();
        return Program.run(Needs.program("helm"), "template", "assay", "helm", "--values", file(form), sets);
    }

    static String file(String form) {
        return "helm/ci/" + form + "-values.yaml";
    }

    static Chart parse(String yaml) {
        try (MappingIterator<JsonNode> documents =
                YAML.readerFor(JsonNode.class).readValues(yaml)) {
            return new Chart(
                    documents.readAll().stream().filter(JsonNode::isObject).toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<JsonNode> all(String kind) {
        return objects.stream()
                .filter(object -> object.path("kind").asText().equals(kind))
                .toList();
    }

    JsonNode get(String kind, String component) {
        return all(kind).stream()
                .filter(object -> object.at("/metadata/name").asText().equals("assay-" + component))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No " + kind + " assay-" + component));
    }

    /** The specification of a service's pods. */
    JsonNode pod(String service) {
        return get("StatefulSet", service).at("/spec/template/spec");
    }
}
