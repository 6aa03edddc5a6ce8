package dev.assay.methods.critique;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Locale;

/** The language of a prompt, and so of the critique. */
public enum Language {
    @JsonProperty("en")
    EN,
    @JsonProperty("zh")
    ZH;

    private static final int SAMPLE = 4000;

    /** Chinese where Han characters carry the text. One of them says about as much as four letters. */
    public static Language of(String text) {
        int han = 0;
        int letters = 0;
        for (int c : text.codePoints().limit(SAMPLE).filter(Character::isLetter).toArray()) {
            switch (Character.UnicodeScript.of(c)) {
                case HAN -> han++;
                case HIRAGANA, KATAKANA -> letters += 16;
                default -> letters++;
            }
        }
        return han * 4 > letters ? ZH : EN;
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String pick(String english, String chinese) {
        return this == EN ? english : chinese;
    }
}
