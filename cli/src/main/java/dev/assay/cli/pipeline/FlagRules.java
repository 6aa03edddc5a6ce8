package dev.assay.cli.pipeline;

import dev.assay.core.BadInput;

/** Checks of flags' values. */
final class FlagRules {
    private FlagRules() {}

    static void require(boolean sound, String flag, String rule, Object given) {
        if (!sound) {
            throw new BadInput(flag + " must be " + rule + ", not " + given + ".");
        }
    }

    static double share(String flag, double value) {
        require(value >= 0 && value <= 1, flag, "from 0 to 1", value);
        return value;
    }
}
