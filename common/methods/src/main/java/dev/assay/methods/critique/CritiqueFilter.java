package dev.assay.methods.critique;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Eval-Instruct's format filters: what makes a readable critique unfit to train on. */
public enum CritiqueFilter {
    NO_REASONS("gives a verdict without reasons", "\\A\\s*\\z"),
    MENTIONS_REFERENCE(
            "mentions the reference",
            "(?i)\\breference (?:answer|response|solution)|\\b(?:the|a) reference\\b(?! (?:to|list|section)\\b)"
                    + "|\\b(?:gold|ground.truth) answer|参考答案|参考回答|标准答案"),
    QUOTES_SCORES(
            "quotes a score",
            "(?i)\\b(?:scor(?:e|es|ed|ing)|rat(?:ed|ing))(?: of| is| was|:)? \\d|\\b\\d{1,2} ?(?:/|out of) ?10\\b"
                    + "|(?:得分|评分|打分|分数)[为是:： ]{0,2}\\d|[得打给]了?\\d{1,2}分(?![钟之米])");

    private final String fault;
    private final Pattern sign;

    CritiqueFilter(String fault, String sign) {
        this.fault = fault;
        this.sign = Pattern.compile(sign);
    }

    public String fault() {
        return fault;
    }

    boolean applies(boolean referenced, boolean comparison) {
        return switch (this) {
            case NO_REASONS -> true;
            case MENTIONS_REFERENCE -> !referenced;
            case QUOTES_SCORES -> comparison;
        };
    }

    /** Words that the question or a response uses too are its subject, not a fault. */
    public boolean catches(String argument, List<String> subjects) {
        return sign.matcher(argument)
                .results()
                .map(MatchResult::group)
                .anyMatch(words -> words.isBlank() || subjects.stream().noneMatch(subject -> subject.contains(words)));
    }
}
