package dev.assay.messages.training;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * How to train. The head alone is a convex fit that reads only {@code heldOut} and {@code seed}.
 *
 * @param layers how many layers {@link Tuning#TOP} tunes
 * @param warmup the share of the steps over which the learning rate rises
 * @param clip the largest norm of a step's gradient; 0 for no limit
 * @param maxSteps ends the schedule before the epochs do; 0 for no limit
 * @param batchSize examples in one pass on one device
 * @param accumulation passes on each device in one step
 * @param heldOut the share of the examples that is only evaluated on
 * @param memoryGb what the job may use on a device; 0 for what the machine has
 */
public record Recipe(
        Tuning tune,
        int layers,
        int loraRank,
        double loraAlpha,
        double learningRate,
        double weightDecay,
        double warmup,
        double clip,
        int epochs,
        int maxSteps,
        int batchSize,
        int accumulation,
        boolean recompute,
        boolean dropout,
        int evalEvery,
        double heldOut,
        int devices,
        double memoryGb,
        long seed) {

    /** Which weights change. */
    public enum Tuning {
        @JsonProperty("head")
        HEAD,
        @JsonProperty("top")
        TOP,
        @JsonProperty("lora")
        LORA,
        @JsonProperty("all")
        ALL
    }

    public int examplesPerStep() {
        return batchSize * accumulation * devices;
    }
}
