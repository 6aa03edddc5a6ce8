package dev.assay.methods.critique;

import dev.assay.llm.Llm;
import dev.assay.llm.Prompt;
import dev.assay.methods.critique.Yield.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Eval-Instruct for one row, up to the two paths' outcomes, which {@link PathOutcome#crossValidate} joins. No prompt
 * about a single response depends on its partner or its side, so pairs that share it share the LLM's stored replies.
 */
public final class EvalInstruct {
    private final Critic teacher;
    private final Llm writer;
    private final Brief brief;
    private final Together together;

    /** {@code writer} answers the questions that have no reference. */
    public EvalInstruct(Llm teacher, Llm writer, Brief brief, Together together) {
        this.teacher = new Critic(teacher, brief, together);
        this.writer = writer;
        this.brief = brief;
        this.together = together;
    }

    /** Hands over each of the two paths as it ends, on any thread. A lone response yields gradings only. */
    public void run(Question asked, List<String> responses, Consumer<PathOutcome> ended) throws InterruptedException {
        Trail first = new Trail(1);
        Trail second = new Trail(2);
        Optional<String> reference = asked.reference() != null
                ? Optional.of(asked.reference())
                : first.step(
                        Step.PSEUDO_REFERENCE, () -> Setback.valueOf(writer.ask(new Prompts(brief, asked).answer())));
        if (reference.isEmpty()) {
            Stream.of(first, second).map(Trail::outcome).forEach(ended);
            return;
        }
        Work work = new Work(
                new Prompts(brief, asked),
                new Prompts(brief, asked.withReference(reference.get())),
                new Prompts(brief, asked.withoutReference()),
                responses);
        List<Optional<Reading.Read<Marks>>> gradings = work.grade(first);
        together.<Boolean>all(List.of(
                () -> {
                    work.mergeThenRewrite(gradings, first);
                    ended.accept(first.outcome());
                    return true;
                },
                () -> {
                    work.rewriteThenMerge(gradings, second);
                    ended.accept(second.outcome());
                    return true;
                }));
    }

    private interface Attempt<T> {
        T make() throws InterruptedException;
    }

    /** What one path has made and dropped so far. */
    private static final class Trail {
        private final int path;
        private final List<Lesson> gradings = new ArrayList<>();
        private final List<PathOutcome.Candidate> comparisons = new ArrayList<>();
        private final List<Yield.Drop> drops = Collections.synchronizedList(new ArrayList<>());
        private @Nullable Preference verdict;

        Trail(int path) {
            this.path = path;
        }

        <T> Optional<T> step(Step step, Attempt<T> attempt) throws InterruptedException {
            try {
                return Optional.of(attempt.make());
            } catch (Setback setback) {
                drops.add(new Yield.Drop(
                        step, setback.cause().reason(), setback.cause().detail()));
                return Optional.empty();
            }
        }

        PathOutcome outcome() {
            List<Yield.Drop> ordered = drops.stream()
                    .sorted(Comparator.comparing(Yield.Drop::step).thenComparing(Yield.Drop::detail))
                    .toList();
            return new PathOutcome(path, new Yield(gradings, ordered), comparisons, verdict);
        }
    }

    /** The steps, once the reference is known. */
    private final class Work {
        /** The question as the user gave it: a pseudo reference is no foreign text. */
        private final Prompts given;

        private final Prompts referenced;
        private final Prompts free;
        private final List<String> responses;

        Work(Prompts given, Prompts referenced, Prompts free, List<String> responses) {
            this.given = given;
            this.referenced = referenced;
            this.free = free;
            this.responses = responses;
        }

        List<Optional<Reading.Read<Marks>>> grade(Trail trail) throws InterruptedException {
            List<Optional<Prompt>> prompts = responses.stream()
                    .map(response -> Optional.of(referenced.judge(List.of(response))))
                    .toList();
            return gradings(trail, Step.REFERENCED_GRADING, referenced, prompts);
        }

        void mergeThenRewrite(List<Optional<Reading.Read<Marks>>> gradings, Trail trail) throws InterruptedException {
            Optional<Reading.Read<Preference>> merged = merge(trail, Step.PATH1_P2P, referenced, gradings);
            if (merged.isPresent()) {
                comparison(trail, Step.PATH1_R2RF, free, free.rewriteComparison(responses, merged.get()));
            }
        }

        void rewriteThenMerge(List<Optional<Reading.Read<Marks>>> gradings, Trail trail) throws InterruptedException {
            List<Optional<Prompt>> prompts = IntStream.range(0, responses.size())
                    .mapToObj(i -> gradings.get(i).map(grading -> free.rewriteGrading(responses.get(i), grading)))
                    .toList();
            merge(trail, Step.PATH2_P2P, free, gradings(trail, Step.PATH2_R2RF, free, prompts));
        }

        /** A grading for each response that has a prompt. */
        private List<Optional<Reading.Read<Marks>>> gradings(
                Trail trail, Step step, Prompts basis, List<Optional<Prompt>> prompts) throws InterruptedException {
            List<Optional<Reading.Read<Marks>>> gradings = together.all(IntStream.range(0, responses.size())
                    .<Callable<Optional<Reading.Read<Marks>>>>mapToObj(i -> () -> prompts.get(i)
                                    .isEmpty()
                            ? Optional.empty()
                            : trail.step(
                                    step, () -> grading(basis, prompts.get(i).orElseThrow(), responses.get(i))))
                    .toList());
            for (int i = 0; i < gradings.size(); i++) {
                String prompt = basis.shortForm(List.of(responses.get(i)));
                gradings.get(i)
                        .ifPresent(grading -> trail.gradings.add(new Lesson(
                                basis.referenced() ? Lesson.Task.GRADE_REFERENCED : Lesson.Task.GRADE_REFERENCE_FREE,
                                basis.referenced() ? 0 : trail.path,
                                false,
                                prompt,
                                grading.argument() + "\n\n" + grading.value().closing(basis.language()))));
            }
            return gradings;
        }

        private Reading.Read<Marks> grading(Prompts basis, Prompt prompt, String response) throws InterruptedException {
            return filtered(teacher.grading(given, warmed(prompt), List.of(response)), basis, List.of(response));
        }

        private Optional<Reading.Read<Preference>> merge(
                Trail trail, Step step, Prompts basis, List<Optional<Reading.Read<Marks>>> gradings)
                throws InterruptedException {
            List<Reading.Read<Marks>> both =
                    gradings.stream().flatMap(Optional::stream).toList();
            return both.size() < 2 ? Optional.empty() : comparison(trail, step, basis, basis.merge(responses, both));
        }

        private Optional<Reading.Read<Preference>> comparison(Trail trail, Step step, Prompts basis, Prompt prompt)
                throws InterruptedException {
            Optional<Reading.Read<Preference>> made = trail.step(
                    step, () -> filtered(teacher.comparison(given, warmed(prompt), responses), basis, responses));
            made.ifPresent(comparison -> {
                trail.comparisons.add(withSwap(trail.path, basis, comparison));
                trail.verdict = basis.referenced() ? null : comparison.value();
            });
            return made;
        }

        private PathOutcome.Candidate withSwap(int path, Prompts basis, Reading.Read<Preference> comparison) {
            Lesson.Task task = basis.referenced() ? Lesson.Task.COMPARE_REFERENCED : Lesson.Task.COMPARE_REFERENCE_FREE;
            Preference verdict = comparison.value();
            String given = comparison.argument() + "\n\n" + verdict.closing(basis.language());
            String swapped = Sides.swap(comparison.argument()) + "\n\n"
                    + verdict.swapped().closing(basis.language());
            return new PathOutcome.Candidate(
                    verdict,
                    new Lesson(task, path, false, basis.shortForm(responses), given),
                    new Lesson(
                            task, path, true, basis.shortForm(List.of(responses.get(1), responses.get(0))), swapped));
        }

        private <T> Reading.Read<T> filtered(Reading.Read<T> critique, Prompts basis, List<String> judged) {
            for (CritiqueFilter filter : CritiqueFilter.values()) {
                if (filter.applies(basis.referenced(), judged.size() == 2)
                        && filter.catches(critique.argument(), free.texts(judged))) {
                    throw new Setback(filter.fault(), "");
                }
            }
            return critique;
        }

        private Prompt warmed(Prompt prompt) {
            return prompt.withTemperature(brief.heat());
        }
    }
}
