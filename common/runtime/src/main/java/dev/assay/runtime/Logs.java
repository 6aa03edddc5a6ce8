package dev.assay.runtime;

import dev.assay.core.Settings;
import java.util.List;

/** Logging, which goes to standard error and is silent in commands unless asked for. */
public final class Logs {
    private Logs() {}

    /** The first call of a process: libraries log before Quarkus has started, or without it. */
    public static void install() {
        System.setProperty("java.util.logging.manager", "org.jboss.logmanager.LogManager");
        silence();
    }

    public static void silence() {
        java.util.logging.Logger.getLogger("").setLevel(java.util.logging.Level.OFF);
    }

    static void configure(Settings settings, boolean serves) {
        String level = settings.optional(ClusterSettings.LOG_LEVEL)
                .map(set -> settings.choice(ClusterSettings.LOG_LEVEL, "error", "warn", "info", "debug"))
                .orElse(serves ? "info" : "off");
        String libraries = switch (level) {
            case "debug" -> "info";
            case "info" -> "error";
            default -> level;
        };
        System.setProperty(
                "quarkus.log.console.json.enabled", Boolean.toString(settings.flag(ClusterSettings.JSON_LOGS)));
        System.setProperty("quarkus.log.level", libraries);
        System.setProperty("quarkus.log.category.\"dev.assay\".level", level);
        // The Kafka extension gives these levels of their own.
        for (String category : List.of("clients", "common.utils", "common.metrics")) {
            System.setProperty("quarkus.log.category.\"org.apache.kafka." + category + "\".level", libraries);
        }
    }
}
