package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.cli.broker.EmbeddedBroker;
import dev.assay.core.ConfigFile;
import dev.assay.core.Setting;
import dev.assay.runtime.ClusterSettings;
import dev.assay.runtime.Host;
import dev.assay.runtime.ServiceDefinition;
import dev.assay.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps docs/configuration.md equal to the code. With -Ddocs.write=true it rewrites the page's tables instead. */
class ConfigurationDocTest {
    private static final String START = "## Every command and service\n";

    @Test
    void thePageListsEverySetting() throws IOException {
        StringBuilder tables = new StringBuilder(START)
                .append(table(Stream.concat(Stream.of(ConfigFile.CONFIG), ClusterSettings.CLIENT.stream())
                        .toList()));
        tables.append("\n## Every service, and `assay serve`\n").append(table(ClusterSettings.SERVER));
        tables.append("\n## The embedded broker\n").append(table(List.of(EmbeddedBroker.PORT)));
        for (ServiceDefinition service : Host.definitions().stream()
                .sorted(Comparator.comparing(ServiceDefinition::service))
                .toList()) {
            tables.append("\n## The ")
                    .append(service.service().id())
                    .append(" service\n")
                    .append(table(service.settings()));
        }
        Path page = Needs.root().resolve("docs/configuration.md");
        String text = Files.readString(page);
        String expected = text.substring(0, text.indexOf(START)) + tables;
        if (Boolean.getBoolean("docs.write")) {
            Files.writeString(page, expected);
        }

        assertThat(Files.readString(page))
                .as("docs/configuration.md; -Ddocs.write=true rewrites it")
                .isEqualTo(expected);
    }

    private static String table(List<Setting> settings) {
        return settings.stream()
                .distinct()
                .map(setting -> "| `" + setting.name() + "` | "
                        + (setting.fallback().isEmpty() ? "" : "`" + setting.fallback() + "`") + " | "
                        + setting.description().replace("|", "\\|") + " |\n")
                .collect(Collectors.joining("", "\n| Setting | Default | Meaning |\n| --- | --- | --- |\n", ""));
    }
}
