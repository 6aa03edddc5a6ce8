package dev.assay.methods.pairs;

/** Two texts, and which of them is better. */
public record Pair(String a, String b, Side answer) {
    public String better() {
        return answer == Side.A ? a : b;
    }

    public String worse() {
        return answer == Side.A ? b : a;
    }
}
