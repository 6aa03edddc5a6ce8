package dev.assay.methods.critique;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.assay.core.Json;

/** Which of two responses is better. In files it is 0, 1, or 2 for a tie. */
public enum Preference {
    FIRST(0),
    SECOND(1),
    TIE(2);

    private final int code;

    Preference(int code) {
        this.code = code;
    }

    @JsonValue
    public int code() {
        return code;
    }

    /** The same judgement with the responses in the other order. */
    public Preference swapped() {
        return switch (this) {
            case FIRST -> SECOND;
            case SECOND -> FIRST;
            case TIE -> TIE;
        };
    }

    /** The line with which a critique ends. */
    public String closing(Language language) {
        return "{" + Json.text(key(language)) + ": " + Json.text(label(language)) + "}";
    }

    String label(Language language) {
        return this == TIE ? language.pick("Tie", "质量相当") : language.pick("Assistant ", "助手") + (code + 1);
    }

    static String key(Language language) {
        return language.pick("Overall Comparison Result", "综合比较结果");
    }
}
