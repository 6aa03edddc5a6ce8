package dev.assay.cli.ops;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.testing.Needs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MonitoringTest {
    @Test
    void alertsFireWhenTheyShouldAndOnlyThen() {
        assertThat(Program.run(Needs.program("promtool"), "test", "rules", "deploy/alerts.test.yaml")
                        .ok())
                .contains("SUCCESS");
    }

    @Test
    void everyAlertHasATestAndARemedy() throws IOException {
        assertThat(Monitoring.alerts()).isNotEmpty().allSatisfy(alert -> {
            assertThat(Needs.root().resolve("deploy/alerts.test.yaml"))
                    .content()
                    .contains("alertname: " + alert);
            assertThat(Needs.root().resolve("docs/operations.md")).content().contains("| `" + alert + "` |");
        });
    }

    @Test
    void dashboardsQueriesAreValid(@TempDir Path folder) throws IOException {
        List<String> queries = Monitoring.dashboardQueries();
        List<Map<String, String>> rules = IntStream.range(0, queries.size())
                .mapToObj(n ->
                        Map.of("record", "panel" + n, "expr", queries.get(n).replace("$__rate_interval", "1m")))
                .toList();
        Path file = folder.resolve("rules.yaml");
        Chart.YAML.writeValue(file.toFile(), Map.of("groups", List.of(Map.of("name", "dashboard", "rules", rules))));

        assertThat(Program.run(Needs.program("promtool"), "check", "rules", file)
                        .ok())
                .contains(queries.size() + " rules found");
    }

    @Test
    void composeBuildsTheImagesThatExistAndPublishesOnlyOnLoopback() throws IOException {
        ProcessBuilder compose = Program.of(
                Needs.program("docker-compose"),
                List.of("--file=deploy/compose.yaml", "--file=deploy/compose.gpu.yaml", "--profile=*"),
                "config");
        compose.environment().put("ASSAY_CONSOLE_TOKEN", "token");
        JsonNode services = Chart.YAML.readTree(Program.run(compose).ok()).path("services");

        assertThat(services.findValues("ports").stream().flatMap(JsonNode::valueStream))
                .hasSize(4)
                .allMatch(port -> port.path("host_ip").asText().equals("127.0.0.1"));
        assertThat(services.findValues("build"))
                .hasSize(6)
                .allSatisfy(build -> assertThat(Needs.root().resolve("deploy/Dockerfile"))
                        .content()
                        .contains(" AS " + build.path("target").asText() + "\n"));
        Program.run(Needs.program("promtool"), "check", "config", "deploy/prometheus.yaml")
                .ok();
    }
}
