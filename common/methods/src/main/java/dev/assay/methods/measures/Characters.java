package dev.assay.methods.measures;

/** The kind of every UTF-16 unit, looked up in a table because {@link Character}'s tests are too slow per character. */
final class Characters {
    static final int LOWER = 0;
    static final int UPPER = 1;
    /** A letter of a script with spaces but without case. */
    static final int CASELESS = 2;
    /** Thai, Lao, Khmer, Burmese and Tibetan: no spaces, and several letters to a word. */
    static final int UNSPACED = 3;
    /** Han and kana: each counts as a word. */
    static final int IDEOGRAPH = 4;

    static final int DIGIT = 5;
    static final int SPACE = 6;
    static final int STOP = 7;
    static final int EXCLAMATION = 8;
    static final int QUESTION = 9;
    static final int COMMA = 10;
    static final int QUOTE = 11;
    static final int OPEN = 12;
    static final int CLOSE = 13;
    static final int PUNCTUATION = 14;
    static final int OPERATOR = 15;
    static final int SYMBOL = 16;
    static final int BROKEN = 17;
    static final int KINDS = 18;
    static final int SCRIPTS = 8;

    static final byte[] KIND = new byte[65_536];
    static final byte[] SCRIPT = new byte[65_536];
    static final char[] FOLDED = new char[65_536];

    static {
        for (int unit = 0; unit < KIND.length; unit++) {
            char c = (char) unit;
            KIND[unit] = (byte) classify(c);
            SCRIPT[unit] = (byte) script(c);
            FOLDED[unit] = Character.toLowerCase(c);
        }
    }

    private Characters() {}

    static boolean endsSentence(int kind) {
        return kind >= STOP && kind <= QUESTION;
    }

    private static int classify(char c) {
        int type = Character.getType(c);
        if (Character.isLetter(c) || type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK) {
            return letter(c);
        }
        if (Character.isDigit(c)) {
            return DIGIT;
        }
        if (Character.isWhitespace(c) || Character.isSpaceChar(c) || type == Character.FORMAT) {
            return SPACE;
        }
        if (type == Character.CONTROL || type == Character.PRIVATE_USE || c == 0xFFFD) {
            return BROKEN;
        }
        String[] marks = {".。．।۔։።…", "!！", "?？؟", ",，、،", "\"“”„«»「」『』", "([{（【", ")]}）】", "'’‘:;-–—：；"};
        for (int index = 0; index < marks.length; index++) {
            if (marks[index].indexOf(c) >= 0) {
                return STOP + index;
            }
        }
        return (type == Character.MATH_SYMBOL && "|~<>".indexOf(c) < 0) || c == '^' ? OPERATOR : SYMBOL;
    }

    private static int letter(char c) {
        if ((c >= 0x3040 && c <= 0x30FF) || (c >= 0x3400 && c <= 0x9FFF) || (c >= 0xF900 && c <= 0xFAFF)) {
            return IDEOGRAPH;
        }
        if ((c >= 0x0E00 && c <= 0x109F) || (c >= 0x1780 && c <= 0x17FF)) {
            return UNSPACED;
        }
        if (Character.isUpperCase(c)) {
            return UPPER;
        }
        return Character.isLowerCase(c) ? LOWER : CASELESS;
    }

    /** Latin, Greek, Cyrillic, Semitic, Indic, South-East Asian, East Asian, or 0 for what is no letter. */
    private static int script(char c) {
        if (KIND[c] > IDEOGRAPH) {
            return 0;
        }
        if (c < 0x0370 || (c >= 0x1E00 && c <= 0x1EFF)) {
            return 1;
        }
        int[] ends = {0x0400, 0x0590, 0x0900, 0x0E00, 0x2E00};
        int script = 2;
        for (int end : ends) {
            script += c >= end ? 1 : 0;
        }
        return script;
    }
}
