package dev.assay.methods.critique;

import org.jspecify.annotations.Nullable;

/** What was asked. {@code text} holds the earlier turns too where the row is a conversation. */
public record Question(
        String text, @Nullable String category, @Nullable String reference) {
    public Question withReference(String answer) {
        return new Question(text, category, answer);
    }

    public Question withoutReference() {
        return new Question(text, category, null);
    }
}
