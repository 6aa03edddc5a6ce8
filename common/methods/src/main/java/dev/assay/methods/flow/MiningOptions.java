package dev.assay.methods.flow;

import dev.assay.core.BadInput;
import dev.assay.core.Settings;
import java.util.Map;

/**
 * How criteria evolve. Accuracies leave out unsure answers.
 *
 * @param count how many criteria evolve side by side
 * @param rounds of banning, replacing and rewriting; 0 tries the first criteria and stops
 * @param keep a criterion at or above this accuracy stays as it is
 * @param ban one at or below this is replaced
 * @param last the accuracy that a criterion needs in order to vote
 * @param hiddenShare of the examples, which the manager never sees and on which a rewrite must hold
 * @param knowledgeTries the most entries of the knowledge base to try
 * @param domain what kind of text this is, or empty
 * @param pure the paper's form: described criteria alone, all at or above {@code last}, by plain majority
 */
public record MiningOptions(
        int count,
        int rounds,
        double keep,
        double ban,
        double last,
        double hiddenShare,
        int knowledgeTries,
        String domain,
        boolean pure) {
    public static final MiningOptions DEFAULT = FlowSettings.mining(Settings.of(Map.of()));

    public MiningOptions {
        if (ban >= keep) {
            throw new BadInput("--ban-accuracy (" + ban + ") must be below --keep-accuracy (" + keep + ").");
        }
    }

    public MiningOptions withRounds(int value) {
        return new MiningOptions(count, value, keep, ban, last, hiddenShare, knowledgeTries, domain, pure);
    }
}
