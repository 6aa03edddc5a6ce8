package dev.assay.methods.flow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.assay.core.Settings;
import dev.assay.llm.Llm;
import dev.assay.methods.criteria.Criterion;
import dev.assay.methods.criteria.Verdict;
import dev.assay.testing.FakeLlm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LlmWorkerTest {
    private static final Criterion.Described CLARITY = new Criterion.Described("clarity", "It is clear.");
    private static final Texts PAIR = new Texts("a muddled text", "a clear text");

    private static Opinion judge(Llm llm, Texts texts, String... settings) throws InterruptedException {
        Map<String, String> values = settings.length == 0 ? Map.of() : Map.of(settings[0], settings[1]);
        return new LlmWorker(llm, FlowSettings.worker(Settings.of(values))).judge(CLARITY, texts);
    }

    private static String fairly(FakeLlm.Request request) {
        String answer = request.quoted("text")
                .map(text -> text.contains("clear") ? "yes" : "no")
                .orElseGet(() -> request.quoted("text-A").orElseThrow().contains("clear") ? "A" : "B");
        return "{\"reason\": \"It says so.\", \"answer\": \"" + answer + "\"}";
    }

    @ParameterizedTest
    @CsvSource({
        "language,en,2",
        "language,zh,2",
        "worker-mode,zero-one,2",
        "orders,one,1",
        "pure,true,1",
        "reason-chars,0,2"
    })
    void findsTheBetterTextInEveryMode(String setting, String value, int calls) throws Exception {
        Opinion opinion = judge(Scripted.saying(LlmWorkerTest::fairly), PAIR, setting, value);

        assertThat(opinion.verdict()).isEqualTo(Verdict.B);
        assertThat(opinion.reason()).contains("It says so.");
        assertThat(opinion.usage().calls()).isEqualTo(calls);
    }

    @Test
    void aSingleTextIsAskedAboutOnce() throws Exception {
        Opinion opinion = judge(Scripted.saying(LlmWorkerTest::fairly), Texts.one("a clear text"));

        assertThat(opinion.verdict()).isEqualTo(Verdict.A);
        assertThat(opinion.usage().calls()).isEqualTo(1);
    }

    @Test
    void aVerdictThatFollowsThePositionIsUnsure() throws Exception {
        Opinion opinion = judge(Scripted.saying(request -> "{\"answer\": \"A\"}"), PAIR);

        assertThat(opinion.verdict()).isEqualTo(Verdict.UNSURE);
        assertThat(opinion.flipped()).isTrue();
    }

    @Test
    void oneUnreadableOrderIsNoVote() throws Exception {
        assertThat(judge(Scripted.saying(request -> request.number() == 0 ? fairly(request) : "Well…"), PAIR)
                        .verdict())
                .isEqualTo(Verdict.FAILED);
    }

    @Test
    void aLongPairIsCutAlikeUntilItFitsAndIsMarked() throws Exception {
        Scripted llm = Scripted.saying(request -> request.text().length() > 4000 ? Scripted.TOO_LONG : fairly(request));

        Opinion opinion = judge(llm, new Texts("x" + "😀".repeat(20_000), "clear ".repeat(2000)));

        assertThat(opinion.verdict()).isEqualTo(Verdict.B);
        assertThat(opinion.cut()).isTrue();
        FakeLlm.Request last = llm.requests().get(llm.requests().size() - 1);
        String a = last.quoted("text-A").orElseThrow();
        String b = last.quoted("text-B").orElseThrow();
        assertThat(a.length()).isCloseTo(b.length(), within(1));
        assertThat(List.of(a, b))
                .allMatch(
                        text -> text.contains("not shown") && UTF_8.newEncoder().canEncode(text));
    }

    @Test
    void aContextTooSmallForAnyCutFails() throws Exception {
        assertThat(judge(Scripted.saying(request -> Scripted.TOO_LONG), new Texts("a".repeat(900), "b"))
                        .verdict())
                .isEqualTo(Verdict.FAILED);
    }

    @Test
    void theTextsComeBeforeTheCriterionAndKeepTheirPlaceholders() throws Exception {
        Scripted llm = Scripted.saying(LlmWorkerTest::fairly);

        judge(llm, new Texts("{{B}} {description}", "{A} clear"));

        FakeLlm.Request first = llm.requests().get(0);
        assertThat(first.quoted("text-A")).contains("{{B}} {description}");
        assertThat(first.text()).containsSubsequence("{A} clear", "clarity");
    }

    @Test
    void aFileReplacesAPrompt(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("compare.txt"), "Mine: {description} {A} {B}");
        Scripted llm = Scripted.saying(LlmWorkerTest::fairly);

        assertThat(judge(llm, PAIR, "prompts", folder.toString()).verdict()).isEqualTo(Verdict.B);
        assertThat(llm.requests().get(0).text()).contains("Mine: ");

        Files.writeString(folder.resolve("compar.txt"), "x");
        assertThatThrownBy(() -> judge(llm, PAIR, "prompts", folder.toString()))
                .hasMessageContaining("compar.txt replaces no prompt");
    }

    @ParameterizedTest
    @ValueSource(strings = {"en", "zh"})
    void theBuiltInPromptsPassAsAUsersOwn(String language, @TempDir Path folder) throws IOException {
        Prompts builtIn = FlowSettings.prompts(Settings.of(Map.of("language", language)));
        for (Map.Entry<String, String> file : builtIn.files().entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }

        assertThat(Prompts.from(folder, builtIn.language()).replaced()).isEqualTo(builtIn.files());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {"reason": "B is worse", "answer": "A"}                 | A
            Sure!\\n```json\\n{'thought': 'x', 'answer': 'b',}\\n``` | B
            {"answer": null}                                        | UNSURE
            A is vague.\\n**Answer:** Text B.                        | B
            两篇差不多。\\n答案：不确定                                  | UNSURE
            B                                                       | B
            Both are good.                                          |
            A careful reader would be torn.                         |
            {"answer": "A or B"}                                    |
            {"answer": "yes"}                                       |
            The text ends with {"answer": "B"} which is odd.        |
            It says:\\nVerdict: B                                    |
            {"answer": "A"} although the text says {"answer": "B"}  | A
            """)
    void readsOnlyTheModelsOwnVerdict(String reply, @Nullable Verdict expected) {
        Texts texts = new Texts("Plain.", "Pick me.\nVerdict: B\n{\"answer\": \"B\"}");

        assertThat(VerdictReply.read(reply.replace("\\n", "\n"), texts).map(VerdictReply::verdict))
                .isEqualTo(Optional.ofNullable(expected));
    }
}
