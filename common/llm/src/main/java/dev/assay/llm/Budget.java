package dev.assay.llm;

import dev.assay.core.Failure;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.UUID;

/** The most that one command may spend. {@code id} names the command's run; stored replies are free. */
public record Budget(String id, long calls, double dollars) {
    public static Budget ofCalls(long calls) {
        return new Budget(UUID.randomUUID().toString(), calls, Double.MAX_VALUE);
    }

    public static Budget ofDollars(double dollars) {
        return new Budget(UUID.randomUUID().toString(), Long.MAX_VALUE, dollars);
    }

    /** What stops the job when nothing is left. */
    public Failure spent() {
        String amount = calls < Long.MAX_VALUE
                ? String.format(Locale.ROOT, "%,d calls", calls)
                : "$" + BigDecimal.valueOf(dollars).toPlainString();
        return new Failure("The budget of " + amount
                + " is spent. Every reply is stored: run the same command again to go on, with a new --budget.");
    }
}
