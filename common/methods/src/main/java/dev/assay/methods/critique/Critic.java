package dev.assay.methods.critique;

import dev.assay.llm.Answer;
import dev.assay.llm.Llm;
import dev.assay.llm.Prompt;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Grades and compares responses with an LLM. Where no reply can be used, a method throws a {@link Setback}. */
public final class Critic {
    private final Llm llm;
    private final Brief brief;
    private final Together together;

    public Critic(Llm llm, Brief brief, Together together) {
        this.llm = llm;
        this.brief = brief;
        this.together = together;
    }

    /** Samples that cannot be read are left out; one is enough. */
    public Grade grade(Question question, String response) throws InterruptedException {
        Prompts prompts = new Prompts(brief, question);
        Prompt prompt = prompts.judge(List.of(response));
        Samples<Marks> samples = draw(prompt, sample -> grading(prompts, sample, List.of(response)));
        if (samples.read().isEmpty()) {
            throw samples.setbacks().get(0);
        }
        return Grade.of(samples.read());
    }

    /** Asks in both orders. With only one of them readable, the comparison has no verdict. */
    public Comparison compare(Question question, String first, String second) throws InterruptedException {
        Prompts prompts = new Prompts(brief, question);
        List<Samples<Preference>> orders = together.all(
                List.of(() -> order(prompts, List.of(first, second)), () -> order(prompts, List.of(second, first))));
        if (orders.stream().allMatch(order -> order.read().isEmpty())) {
            throw orders.get(0).setbacks().get(0);
        }
        return Comparison.of(orders.get(0).read(), orders.get(1).read());
    }

    /**
     * Critique as feedback. The writer sees a critique made without the reference, which would give the answer away.
     * The two versions are then graded alike, with the reference if there is one.
     */
    public Rework revise(Question question, String response, Llm writer) throws InterruptedException {
        Grade original = grade(question, response);
        if (original.score() >= brief.scale().most()) {
            return new Rework.Unneeded(original);
        }
        try {
            Question open = question.withoutReference();
            Grade feedback = question.reference() == null ? original : grade(open, response);
            String text = Setback.valueOf(writer.ask(new Prompts(brief, open).revise(response, feedback.critique())));
            Grade revised = text.equals(response.strip()) ? original : grade(question, text);
            return revised.score() > original.score()
                    ? new Rework.Better(original, text, revised)
                    : new Rework.NoBetter(original, revised);
        } catch (Setback setback) {
            return new Rework.Failed(original, setback.cause());
        }
    }

    Reading.Read<Marks> grading(Prompts prompts, Prompt prompt, List<String> responses) throws InterruptedException {
        Shown shown = new Shown(prompt.user(), prompts.texts(responses));
        return ask(
                prompt,
                reply -> ScoreReader.read(
                        reply, shown, brief.scale(), prompts.rubric().names()));
    }

    Reading.Read<Preference> comparison(Prompts prompts, Prompt prompt, List<String> responses)
            throws InterruptedException {
        Shown shown = new Shown(prompt.user(), prompts.texts(responses));
        return ask(prompt, reply -> VerdictReader.read(reply, shown));
    }

    private Samples<Preference> order(Prompts prompts, List<String> responses) throws InterruptedException {
        return draw(prompts.judge(responses), sample -> comparison(prompts, sample, responses));
    }

    private <T> Reading.Read<T> ask(Prompt prompt, Function<String, Reading<T>> reader) throws InterruptedException {
        AtomicReference<String> why = new AtomicReference<>("");
        Answer<Reading.Read<T>> answer = llm.ask(prompt, reply -> {
            Reading<T> reading = reader.apply(reply);
            if (reading instanceof Reading.Read<T> read) {
                return Optional.of(read);
            }
            why.set(((Reading.Unreadable<T>) reading).reason());
            return Optional.empty();
        });
        if (answer instanceof Answer.Failed<Reading.Read<T>> failed && failed.fault() == Answer.Fault.UNREADABLE) {
            throw new Setback(Setback.UNREADABLE, why.get() + ". " + failed.reason());
        }
        return Setback.valueOf(answer);
    }

    private record Samples<T>(List<Reading.Read<T>> read, List<Setback> setbacks) {}

    private interface Sampler<T> {
        Reading.Read<T> sample(Prompt prompt) throws InterruptedException;
    }

    private <T> Samples<T> draw(Prompt prompt, Sampler<T> sampler) throws InterruptedException {
        List<Samples<T>> each = together.all(IntStream.range(0, brief.samples())
                .mapToObj(number -> prompt.withTemperature(brief.heat()).withSample(number))
                .<Callable<Samples<T>>>map(sample -> () -> {
                    try {
                        return new Samples<>(List.of(sampler.sample(sample)), List.of());
                    } catch (Setback setback) {
                        return new Samples<>(List.of(), List.of(setback));
                    }
                })
                .toList());
        return new Samples<>(
                each.stream().flatMap(one -> one.read().stream()).toList(),
                each.stream().flatMap(one -> one.setbacks().stream()).toList());
    }
}
