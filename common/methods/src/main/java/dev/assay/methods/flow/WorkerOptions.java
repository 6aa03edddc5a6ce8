package dev.assay.methods.flow;

import dev.assay.core.Settings;
import java.util.Map;

/**
 * How workers judge.
 *
 * @param bothOrders ask again with the texts swapped, and count a disagreement as unsure
 * @param zeroOne judge a pair by asking yes or no about each text alone
 * @param earlyStop ask no more criteria once the rest cannot change the label
 * @param textCharacters the most that an LLM is shown of one text
 * @param reasonCharacters the most that a worker should write before its verdict; 0 for the verdict alone
 */
public record WorkerOptions(
        Prompts prompts,
        boolean bothOrders,
        boolean zeroOne,
        boolean earlyStop,
        int textCharacters,
        int reasonCharacters) {
    public static final WorkerOptions DEFAULT = FlowSettings.worker(Settings.of(Map.of()));

    /** The most calls that one verdict on a pair takes, retries aside. */
    public int callsForAPair() {
        return bothOrders || zeroOne ? 2 : 1;
    }
}
