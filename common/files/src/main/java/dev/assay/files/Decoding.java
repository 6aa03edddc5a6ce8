package dev.assay.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.function.Consumer;

/** Makes rows UTF-8, and says so the first time that one was not. */
final class Decoding {
    private final Consumer<String> notes;
    private boolean noted;

    Decoding(Consumer<String> notes) {
        this.notes = notes;
    }

    byte[] utf8(byte[] bytes, long line) {
        byte[] repaired = Utf8.repaired(bytes);
        if (!noted && repaired.length != bytes.length && Utf8.mended(bytes).length != bytes.length) {
            noted = true;
            notes.accept("row " + line + " is not UTF-8; such rows are read as Windows-1252. "
                    + "If the file has another encoding, save it as UTF-8.");
        }
        return repaired;
    }

    String text(byte[] bytes, long line) {
        return new String(utf8(bytes, line), UTF_8);
    }
}
