package dev.assay.cli.ops;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.testing.Needs;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The dashboard and the alerts that the chart ships. */
final class Monitoring {
    private static final Pattern SELECTOR = Pattern.compile("(\\w+)\\{job=");

    private Monitoring() {}

    static List<String> alerts() throws IOException {
        return read("alerts.yaml").findValuesAsText("alert");
    }

    static List<String> dashboardQueries() throws IOException {
        return read("dashboard.json").findValuesAsText("expr");
    }

    /** Every metric that a query names, but for {@code up}, which is Prometheus's own. */
    static Set<String> metrics() throws IOException {
        return Stream.concat(dashboardQueries().stream(), read("alerts.yaml").findValuesAsText("expr").stream())
                .flatMap(query -> SELECTOR.matcher(query).results())
                .map(match -> match.group(1))
                .filter(name -> !name.equals("up"))
                .collect(Collectors.toSet());
    }

    private static JsonNode read(String name) throws IOException {
        return Chart.YAML.readTree(
                Needs.root().resolve("helm/files").resolve(name).toFile());
    }
}
