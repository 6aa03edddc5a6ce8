package dev.assay.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Checks and mends text as bytes. Every row passes through here, so plain stretches go eight bytes at a time. */
final class Utf8 {
    private static final Charset WINDOWS = Charset.forName("windows-1252");
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int SURROGATES = Character.MAX_SURROGATE + 1 - Character.MIN_SURROGATE;
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH = 0x8080808080808080L;

    /** What some bytes are: UTF-8, UTF-8 with a few bad bytes, or another encoding. */
    enum Verdict {
        SOUND,
        FLAWED,
        OTHER;

        /** The charset to read them with. Of the others, Windows-1252 is by far the likeliest. */
        Charset charset() {
            return this == OTHER ? WINDOWS : UTF_8;
        }
    }

    private Utf8() {}

    /** The bytes as UTF-8 without a byte-order mark: the same array if they are that already. */
    static byte[] repaired(byte[] bytes) {
        byte[] bare = withoutMark(bytes);
        Verdict verdict = judge(bare);
        return verdict == Verdict.SOUND ? bare : new String(bare, verdict.charset()).getBytes(UTF_8);
    }

    static byte[] required(byte[] bytes) {
        if (judge(bytes) != Verdict.SOUND) {
            throw new BadRow("not UTF-8", "send it as UTF-8");
        }
        return withoutMark(bytes);
    }

    static boolean startsWithMark(byte[] bytes) {
        return bytes.length >= 3 && bytes[0] == (byte) 0xEF && bytes[1] == (byte) 0xBB && bytes[2] == (byte) 0xBF;
    }

    static byte[] withoutMark(byte[] bytes) {
        return startsWithMark(bytes) ? Arrays.copyOfRange(bytes, 3, bytes.length) : bytes;
    }

    static Verdict judge(byte[] bytes) {
        int sound = 0;
        int bad = 0;
        int i = 0;
        while (i < bytes.length) {
            if (i + 8 <= bytes.length && ((long) WORDS.get(bytes, i) & HIGH) == 0) {
                i += 8;
            } else if (bytes[i] >= 0) {
                i++;
            } else {
                int length = sequenceAt(bytes, i);
                sound += length > 0 ? 1 : 0;
                bad += length > 0 ? 0 : 1;
                i += Math.max(1, length);
            }
        }
        return bad == 0 ? Verdict.SOUND : bad > sound ? Verdict.OTHER : Verdict.FLAWED;
    }

    /** As {@code new String} decodes, which goes byte by byte through all that follows one curly quote. */
    static String decode(byte[] bytes) {
        String plain = new String(bytes, StandardCharsets.ISO_8859_1);
        int end = endOfAscii(bytes, 0);
        if (end == bytes.length) {
            return plain;
        }
        char[] chars = new char[bytes.length];
        plain.getChars(0, end, chars, 0);
        int count = end;
        while (end < bytes.length) {
            int length = sequenceAt(bytes, end);
            if (length == 0) {
                return new String(bytes, UTF_8);
            }
            int point = bytes[end] & (0x7F >> length);
            for (int i = 1; i < length; i++) {
                point = (point << 6) | (bytes[end + i] & 0x3F);
            }
            count += Character.toChars(point, chars, count);
            int start = end + length;
            end = endOfAscii(bytes, start);
            if (end > start) {
                plain.getChars(start, end, chars, count);
                count += end - start;
            }
        }
        return new String(chars, 0, count);
    }

    private static int endOfAscii(byte[] bytes, int start) {
        int i = start;
        for (; i + 8 <= bytes.length; i += 8) {
            long high = (long) WORDS.get(bytes, i) & HIGH;
            if (high != 0) {
                return i + (Long.numberOfTrailingZeros(high) >>> 3);
            }
        }
        while (i < bytes.length && bytes[i] >= 0) {
            i++;
        }
        return i;
    }

    private static int sequenceAt(byte[] bytes, int at) {
        int lead = bytes[at] & 0xFF;
        int length = lead < 0xC2 || lead > 0xF4 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
        if (length == 0 || at + length > bytes.length) {
            return 0;
        }
        for (int i = 1; i < length; i++) {
            if ((bytes[at + i] & 0xC0) != 0x80) {
                return 0;
            }
        }
        int second = bytes[at + 1] & 0xFF;
        boolean overlong = (lead == 0xE0 && second < 0xA0) || (lead == 0xF0 && second < 0x90);
        boolean beyond = (lead == 0xED && second > 0x9F) || (lead == 0xF4 && second > 0x8F);
        return overlong || beyond ? 0 : length;
    }

    static boolean hasControls(byte[] bytes) {
        int i = 0;
        for (; i + 8 <= bytes.length; i += 8) {
            long word = (long) WORDS.get(bytes, i);
            if (((word - ONES * ' ') & ~word & HIGH) != 0) {
                return true;
            }
        }
        for (; i < bytes.length; i++) {
            if (bytes[i] >= 0 && bytes[i] < ' ') {
                return true;
            }
        }
        return false;
    }

    /** The index of the first {@code wanted} in the range, or {@code end}. */
    static int indexOf(byte[] bytes, int start, int end, byte wanted) {
        int i = start;
        for (; i + 8 <= end; i += 8) {
            long word = (long) WORDS.get(bytes, i) ^ (ONES * wanted);
            long found = (word - ONES) & ~word & HIGH;
            if (found != 0) {
                return i + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
        while (i < end && bytes[i] != wanted) {
            i++;
        }
        return i;
    }

    /** The text with U+FFFD for each lone surrogate, which no tokenizer or UTF-8 writer takes. */
    static String wellFormed(String text) {
        char[] chars = text.toCharArray();
        if (!hasSurrogate(chars)) {
            return text;
        }
        boolean mended = false;
        int i = 0;
        while (i < chars.length) {
            char c = chars[i++];
            if (!Character.isSurrogate(c)) {
                continue;
            }
            if (i < chars.length && Character.isSurrogatePair(c, chars[i])) {
                i++;
            } else {
                mended = true;
                chars[i - 1] = '\uFFFD';
            }
        }
        return mended ? new String(chars) : text;
    }

    private static boolean hasSurrogate(char[] chars) {
        int signs = 0;
        for (char c : chars) {
            signs |= (c ^ Character.MIN_SURROGATE) - SURROGATES;
        }
        return signs < 0;
    }

    /** Whether nothing would show: only spaces of any width, and control or formatting characters. */
    static boolean isBlank(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!Character.isSpaceChar(c) && !Character.isISOControl(c) && Character.getType(c) != Character.FORMAT) {
                return false;
            }
        }
        return true;
    }
}
