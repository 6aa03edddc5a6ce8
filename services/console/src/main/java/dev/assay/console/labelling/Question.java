package dev.assay.console.labelling;

import java.util.Arrays;
import java.util.stream.Collectors;

/** Two texts in the order in which they are shown. A held-out question is never learnt from. */
public record Question(Text a, Text b, boolean heldOut) {
    /** Tells the sides apart, so an answer means the same after a restart. */
    public String id() {
        return a.id() + "-" + b.id();
    }

    /** The same for both orders. */
    public String key() {
        return key(id());
    }

    static String key(String id) {
        return Arrays.stream(id.split("-", -1)).sorted().collect(Collectors.joining("-"));
    }

    Question swapped() {
        return new Question(b, a, heldOut);
    }
}
