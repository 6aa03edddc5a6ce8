package dev.assay.methods.critique;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kinds of question, each of which is judged on its own dimensions. */
public enum QuestionKind {
    REASONING("逻辑推理型回答", "reason|math|logic|cod(e|ing)|program|推理|数学|计算|代码|编程", "coherence", "completeness"),
    CREATIVE(
            "生成型回答",
            "writ|role|translat|creativ|generat|multiling|story|poe[mt]|写作|角色|翻译|多语言|生成|创作",
            "coherence",
            "creativity",
            "richness"),
    ADVICE("建议型回答", "advi[cs]e|suggest|recommend|open.?ended|brainstorm|建议|综合问答", "fairness", "creativity"),
    FACTUAL("事实与解释型回答", "", "clarity", "completeness");

    private final String chinese;
    private final Pattern categories;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> dimensions;

    QuestionKind(String chinese, String categories, String... dimensions) {
        this.chinese = chinese;
        this.categories = Pattern.compile("(?i)(?<![a-z])(?:" + categories + ")");
        this.dimensions = List.of(dimensions);
    }

    /** A category that is missing or unknown counts as factual. */
    public static QuestionKind of(@Nullable String category) {
        return Stream.of(REASONING, CREATIVE, ADVICE)
                .filter(kind ->
                        category != null && kind.categories.matcher(category).find())
                .findFirst()
                .orElse(FACTUAL);
    }

    /** The Chinese labels are the values that the released CritiqueLLM model knows. */
    public String label(Language language) {
        return language.pick(name().toLowerCase(Locale.ROOT), chinese);
    }

    List<String> dimensions() {
        return dimensions;
    }
}
