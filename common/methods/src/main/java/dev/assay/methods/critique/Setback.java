package dev.assay.methods.critique;

import dev.assay.llm.Answer;
import java.util.List;

/** No critique could be had for one row; the other rows are not affected. */
public final class Setback extends RuntimeException {
    public static final String UNREADABLE = "unreadable reply";
    public static final String CUT_OFF = "reply cut off";
    public static final String REFUSED = "refused by the LLM";

    private static final long serialVersionUID = 1;

    private final String reason;
    private final String detail;

    /** {@code reason} is the same for all setbacks of a kind, so that they can be counted. */
    public record Cause(String reason, String detail) {}

    Setback(String reason, String detail) {
        super(reason + ": " + detail, null, false, false);
        this.reason = reason;
        this.detail = detail;
    }

    public Cause cause() {
        return new Cause(reason, detail);
    }

    /** Whether a row with this reason was put to the judge, which gave no verdict. */
    public static boolean isJudges(String reason) {
        return List.of(UNREADABLE, CUT_OFF, REFUSED).contains(reason);
    }

    static <T> T valueOf(Answer<T> answer) {
        if (answer instanceof Answer.Read<T> read) {
            return read.value();
        }
        Answer.Failed<T> failed = (Answer.Failed<T>) answer;
        throw new Setback(
                switch (failed.fault()) {
                    case UNREADABLE -> UNREADABLE;
                    case CUT_OFF -> CUT_OFF;
                    case REFUSED -> REFUSED;
                    case TOO_LONG -> "too long for the LLM";
                    case UNAVAILABLE -> "LLM server error";
                },
                failed.reason());
    }
}
