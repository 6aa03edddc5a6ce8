package dev.assay.files;

import dev.assay.core.BadInput;
import dev.assay.core.Settings;
import java.util.List;

/** Inputs on other machines. */
final class Addresses {
    private Addresses() {}

    static boolean isAddress(String name) {
        return name.matches("(?s)[A-Za-z][A-Za-z0-9+]+://.*");
    }

    @SuppressWarnings("DoNotCallSuggester")
    static List<Listing.Found> expand(String address, Settings settings) {
        throw new BadInput("Cannot read " + address + ". Download it to " + settings.cache() + " first.");
    }
}
