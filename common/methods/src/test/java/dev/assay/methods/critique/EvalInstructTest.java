package dev.assay.methods.critique;

import static dev.assay.methods.critique.ScriptedLlm.quoted;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.llm.Llm;
import dev.assay.llm.Prompt;
import dev.assay.methods.critique.Lesson.Task;
import dev.assay.methods.critique.Yield.Step;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EvalInstructTest {
    private static final String FIRST_WINS = "Assistant 1 is right and Assistant 2 is not. [[A]]";

    @AutoClose
    private final Together together = new Together(4);

    private final ScriptedLlm writer = new ScriptedLlm(prompt -> "Four, by counting.");
    private final Map<Step, String> replies = new EnumMap<>(Step.class);
    private final ScriptedLlm teacher = new ScriptedLlm(prompt -> replies.getOrDefault(
            step(prompt),
            quoted(prompt, "response").isEmpty() ? FIRST_WINS : "It says " + quoted(prompt, "response") + ". [[6]]"));

    private static Step step(Prompt prompt) {
        boolean single = !quoted(prompt, "response").isEmpty();
        if (!quoted(prompt, "draft").isEmpty()) {
            return single ? Step.PATH2_R2RF : Step.PATH1_R2RF;
        }
        if (single) {
            return Step.REFERENCED_GRADING;
        }
        return quoted(prompt, "reference").isEmpty() ? Step.PATH2_P2P : Step.PATH1_P2P;
    }

    private Yield run(String... responses) throws InterruptedException {
        List<PathOutcome> ends = new CopyOnWriteArrayList<>();
        new EvalInstruct(teacher, writer, Brief.DEFAULT, together)
                .run(new Question("2 + 2?", null, null), List.of(responses), ends::add);
        assertThat(ends).extracting(PathOutcome::path).containsExactlyInAnyOrder(1, 2);
        return PathOutcome.crossValidate(ends.get(0), ends.get(1));
    }

    @Test
    void sevenCallsAndAPseudoReferenceGiveAllFourTasks() throws InterruptedException {
        Yield made = run("4", "5");
        assertThat(teacher.asked).hasSize(7);
        assertThat(writer.asked).hasSize(1);
        assertThat(made.drops()).isEmpty();
        assertThat(made.lessons().stream().collect(Collectors.groupingBy(Lesson::task, Collectors.counting())))
                .isEqualTo(Map.of(
                        Task.GRADE_REFERENCED,
                        2L,
                        Task.GRADE_REFERENCE_FREE,
                        2L,
                        Task.COMPARE_REFERENCED,
                        2L,
                        Task.COMPARE_REFERENCE_FREE,
                        4L));
        assertThat(made.lessons()).allSatisfy(lesson -> {
            assertThat(lesson.prompt()).doesNotContain("Factuality");
            assertThat(lesson.prompt().contains("by counting"))
                    .isEqualTo(lesson.task().name().endsWith("REFERENCED"));
        });
    }

    @Test
    void swappedLessonSwapsResponsesMentionsAndVerdict() throws InterruptedException {
        assertThat(run("4", "5").lessons())
                .filteredOn(Lesson::swapped)
                .hasSize(3)
                .allSatisfy(lesson -> {
                    assertThat(quoted(Prompt.of("", lesson.prompt()), "response-1"))
                            .isEqualTo("5");
                    assertThat(lesson.critique())
                            .isEqualTo(
                                    "Assistant 2 is right and Assistant 1 is not.\n\n{\"Overall Comparison Result\": \"Assistant 2\"}");
                });
    }

    @Test
    void trainedCriticIsAskedExactlyAsItWasTaught() throws InterruptedException {
        Lesson lesson = run("4").lessons().get(1);
        ScriptedLlm pupil = new ScriptedLlm(prompt -> lesson.critique());
        Grade grade = new Critic(pupil, Brief.parse("short", "auto", null, "1-10", 1, null), together)
                .grade(new Question("2 + 2?", null, null), "4");
        assertThat(pupil.asked.get(0).user()).isEqualTo(lesson.prompt());
        assertThat(grade.score()).isEqualTo(6);
    }

    @Test
    void teacherMayRepeatItsOwnWords() throws InterruptedException {
        Llm parrot = new ScriptedLlm(prompt -> "Sound. [[7]]\n[[A]]");
        List<PathOutcome> ends = new CopyOnWriteArrayList<>();
        new EvalInstruct(parrot, parrot, Brief.DEFAULT, together)
                .run(new Question("?", null, null), List.of("a", "b"), ends::add);
        assertThat(PathOutcome.crossValidate(ends.get(0), ends.get(1)).lessons())
                .hasSize(10);
    }

    @Test
    void pathsThatDisagreeLoseTheComparisonsButNotTheGradings() throws InterruptedException {
        replies.put(Step.PATH2_P2P, "Assistant 2 is bolder. [[B]]");
        Yield made = run("4", "5");
        assertThat(made.lessons()).hasSize(4).noneMatch(Lesson::swapped);
        assertThat(made.drops()).containsExactly(new Yield.Drop(Step.CROSS_VALIDATION, "the paths disagree", ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            REFERENCED_GRADING | [[6]] | gives a verdict without reasons | 0
            PATH1_P2P | Assistant 1 scored 9. [[A]] | quotes a score | 4
            PATH1_R2RF | Assistant 1 matches the reference answer. [[A]] | mentions the reference | 4
            PATH2_R2RF | 与参考答案一致。[[6]] | mentions the reference | 2
            PATH2_P2P | Hard to say. | unreadable reply | 4
            """)
    void faultIsCountedAtItsStepAndBothPathsStillEnd(Step step, String reply, String reason, int lessons)
            throws InterruptedException {
        replies.put(step, reply);
        Yield made = run("4", "5");
        assertThat(made.drops().get(0))
                .extracting(Yield.Drop::step, Yield.Drop::reason)
                .containsExactly(step, reason);
        assertThat(made.lessons()).hasSize(lessons);
    }
}
