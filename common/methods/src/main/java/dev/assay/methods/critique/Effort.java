package dev.assay.methods.critique;

import dev.assay.llm.Answer;
import dev.assay.llm.Llm;
import dev.assay.llm.Prompt;
import dev.assay.llm.Usage;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/**
 * What was asked of the LLMs, and how much of it was in vain.
 *
 * @param prompts distinct questions put, each of which may have taken several replies
 * @param unanswered the prompts to which no reply could be used
 */
public record Effort(Usage usage, long prompts, long unanswered) {
    public static final Effort NONE = new Effort(Usage.NONE, 0, 0);

    public Effort plus(Effort other) {
        return new Effort(usage.plus(other.usage), prompts + other.prompts, unanswered + other.unanswered);
    }

    public long replies() {
        return usage.calls() + usage.stored();
    }

    /** Replies without a usable verdict, whether or not a later attempt gave one. */
    public long unreadable() {
        return Math.max(0, replies() - (prompts - unanswered));
    }

    /** Sums the effort of one piece of work, over any number of threads. */
    public static final class Meter {
        private final AtomicReference<Effort> sum = new AtomicReference<>(NONE);

        public Llm around(Llm llm) {
            return new Llm() {
                @Override
                public <T> Answer<T> ask(Prompt prompt, Function<String, Optional<T>> reader)
                        throws InterruptedException {
                    Answer<T> answer = llm.ask(prompt, reader);
                    sum.accumulateAndGet(
                            new Effort(answer.usage(), 1, answer instanceof Answer.Failed<T> ? 1 : 0), Effort::plus);
                    return answer;
                }
            };
        }

        public Effort total() {
            return Objects.requireNonNull(sum.get());
        }
    }
}
