package dev.assay.messages;

import java.util.Locale;

/** The services, each of which reads its own job topic. */
public enum Service {
    CRITIQUE,
    JUDGE,
    SCORER,
    SAMPLER,
    CONSOLE;

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
