package dev.assay.files;

import java.io.IOException;

/** Some bytes are lost, and reading on gives those after them. */
final class Gap extends IOException {
    private static final long serialVersionUID = 1;

    Gap(String message) {
        super(message);
    }
}
