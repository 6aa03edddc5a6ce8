package dev.assay.methods.critique;

import dev.assay.core.BadInput;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A question with the one response or the two that are to be judged. */
public record Submission(Question question, List<String> responses) {
    /** About what a context of 128,000 tokens holds. */
    public static final int MOST_CHARACTERS = 500_000;

    public Submission {
        responses = List.copyOf(responses);
        long characters = Stream.concat(
                        Stream.of(question.text(), question.reference(), question.category()), responses.stream())
                .filter(Objects::nonNull)
                .mapToLong(String::length)
                .sum();
        if (characters > MOST_CHARACTERS) {
            throw new BadInput(
                    "its question, reference and responses are longer than " + MOST_CHARACTERS + " characters");
        }
    }

    public Submission withoutReference() {
        return new Submission(question.withoutReference(), responses);
    }
}
