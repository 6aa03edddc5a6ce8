package dev.assay.llm;

/**
 * What was spent. {@code calls} were answered by a server and {@code stored} from the store. Tokens and cost (in the
 * prices' currency) cover both, so a result's price reads the same on a rerun; {@code paid} is the cost of the calls alone.
 */
public record Usage(long calls, long stored, long inputTokens, long outputTokens, double cost, double paid) {
    public static final Usage NONE = new Usage(0, 0, 0, 0, 0, 0);

    public Usage plus(Usage other) {
        return new Usage(
                calls + other.calls,
                stored + other.stored,
                inputTokens + other.inputTokens,
                outputTokens + other.outputTokens,
                cost + other.cost,
                paid + other.paid);
    }

    public Usage minus(Usage other) {
        return plus(new Usage(
                -other.calls, -other.stored, -other.inputTokens, -other.outputTokens, -other.cost, -other.paid));
    }

    /** The same replies, when they are read again instead of bought. */
    public Usage recalled() {
        return new Usage(0, calls + stored, inputTokens, outputTokens, cost, 0);
    }

    public long tokens() {
        return inputTokens + outputTokens;
    }
}
