package dev.assay.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Optional;

/** Turns UTF-16 or UTF-32 into UTF-8, the one encoding that the readers know. */
final class WideText extends InputStream {
    private final Reader in;
    private final char[] chars = new char[1 << 13];
    private int kept;
    private ByteBuffer bytes = ByteBuffer.allocate(0);

    WideText(InputStream in, Charset charset) {
        this.in = new InputStreamReader(in, charset);
    }

    /** By the byte-order mark, or else by zeros that stand on one side of the characters only. */
    static Optional<Charset> charsetOf(byte[] head) {
        String start = HexFormat.of().formatHex(head, 0, Math.min(4, head.length));
        if (start.equals("fffe0000") || start.equals("0000feff")) {
            return Optional.of(Charset.forName(head[0] == 0 ? "UTF-32BE" : "UTF-32LE"));
        }
        int[] zeros = new int[2];
        for (int i = 0; i < head.length; i++) {
            zeros[i % 2] += head[i] == 0 ? 1 : 0;
        }
        int many = Math.max(4, head.length / 4);
        if (start.startsWith("fffe") || (zeros[1] >= many && zeros[0] <= zeros[1] / 20)) {
            return Optional.of(StandardCharsets.UTF_16LE);
        }
        if (start.startsWith("feff") || (zeros[0] >= many && zeros[1] <= zeros[0] / 20)) {
            return Optional.of(StandardCharsets.UTF_16BE);
        }
        return Optional.empty();
    }

    @Override
    public int read() throws IOException {
        return fill() ? bytes.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (!fill()) {
            return -1;
        }
        int count = Math.min(length, bytes.remaining());
        bytes.get(target, offset, count);
        return count;
    }

    private boolean fill() throws IOException {
        while (!bytes.hasRemaining()) {
            int count = in.read(chars, kept, chars.length - kept);
            if (count < 0) {
                return false;
            }
            int end = kept + count;
            // The first half of a surrogate pair waits for its second.
            kept = Character.isHighSurrogate(chars[end - 1]) ? 1 : 0;
            bytes = UTF_8.encode(CharBuffer.wrap(chars, 0, end - kept));
            chars[0] = chars[end - 1];
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
