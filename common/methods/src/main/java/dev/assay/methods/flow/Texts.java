package dev.assay.methods.flow;

/** What a worker judges: a pair, or one text if {@code b} is empty. For one text, A means good and B means bad. */
public record Texts(String a, String b) {
    public static Texts one(String text) {
        return new Texts(text, "");
    }

    public boolean single() {
        return b.isEmpty();
    }

    Texts swapped() {
        return new Texts(b, a);
    }

    int longest() {
        return Math.max(a.length(), b.length());
    }

    /** Both texts under the same limit, so that neither gains from the cut. */
    Texts cut(int most, String mark) {
        return new Texts(cut(a, most, mark), cut(b, most, mark));
    }

    private static String cut(String text, int most, String mark) {
        if (text.length() <= most) {
            return text;
        }
        return text.substring(0, Character.isLowSurrogate(text.charAt(most)) ? most - 1 : most) + "\n" + mark;
    }
}
