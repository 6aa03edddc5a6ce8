package dev.assay.files;

import dev.assay.core.Sha256;
import java.util.Optional;

/**
 * A row with usable text: not blank, within {@link Limits#TEXT_BYTES} and free of lone surrogates.
 *
 * @param givenId the user's id, where the row has one
 */
public record Document(Row row, String text, Optional<String> givenId) {
    /** The user's id, else the SHA-256 of the text. */
    public String id() {
        return givenId.orElseGet(() -> Sha256.of(text));
    }
}
