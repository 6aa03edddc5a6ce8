package dev.assay.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.function.Consumer;

/** Chooses each row's encoding, and says so the first time that one is not UTF-8. */
final class Decoding {
    private final Consumer<String> notes;
    private boolean noted;

    Decoding(Consumer<String> notes) {
        this.notes = notes;
    }

    /** The row in UTF-8, without the byte-order mark that joined files leave within them. */
    byte[] utf8(byte[] bytes, long line) {
        byte[] bare = Utf8.withoutMark(bytes);
        Utf8.Verdict verdict = judge(bare, line);
        return verdict == Utf8.Verdict.SOUND ? bare : new String(bare, verdict.charset()).getBytes(UTF_8);
    }

    Charset charset(byte[] bytes, long line) {
        return judge(bytes, line).charset();
    }

    private Utf8.Verdict judge(byte[] bytes, long line) {
        Utf8.Verdict verdict = Utf8.judge(bytes);
        if (!noted && verdict != Utf8.Verdict.SOUND) {
            noted = true;
            notes.accept("row " + line + " is not UTF-8. Such rows are read as Windows-1252, or with U+FFFD for a few"
                    + " stray bytes. If the file has another encoding, save it as UTF-8.");
        }
        return verdict;
    }
}
