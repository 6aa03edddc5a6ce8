package dev.assay.llm;

import dev.assay.core.Setting;
import dev.assay.core.Settings;
import java.util.List;
import java.util.Optional;

/** Dollars for a million tokens. */
public record Price(double input, double output) {
    public static final Price UNKNOWN = new Price(0, 0);

    public double of(long inputTokens, long outputTokens) {
        return (inputTokens * input + outputTokens * output) / 1e6;
    }

    static Optional<Price> from(Settings settings, Setting setting) {
        List<String> parts = settings.list(setting);
        if (parts.isEmpty()) {
            return Optional.empty();
        }
        if (parts.size() != 2 || !parts.stream().allMatch(part -> part.matches("\\d{0,9}\\.?\\d{1,9}"))) {
            throw Settings.wrong(setting, "must be two prices, such as 0.15,0.60");
        }
        return Optional.of(new Price(Double.parseDouble(parts.get(0)), Double.parseDouble(parts.get(1))));
    }
}
