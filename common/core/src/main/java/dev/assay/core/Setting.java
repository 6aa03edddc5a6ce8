package dev.assay.core;

import java.util.Locale;

/**
 * One setting. {@code batch-tokens} is the flag {@code --batch-tokens}, the variable {@code ASSAY_BATCH_TOKENS} and
 * the key {@code batch-tokens} of a config file. An empty {@code fallback} means that it has no default.
 */
public record Setting(String name, String fallback, String description) {
    public String variable() {
        return variable(name);
    }

    public static String variable(String name) {
        return "ASSAY_" + name.toUpperCase(Locale.ROOT).replace('-', '_');
    }
}
