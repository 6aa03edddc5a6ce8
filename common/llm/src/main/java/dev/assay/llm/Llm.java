package dev.assay.llm;

import java.util.Optional;
import java.util.function.Function;

/** A language model. Calls block, and may come from any number of threads. */
public interface Llm {
    /**
     * Asks, and reads the reply's text (without the model's thinking) with {@code reader}. A reply that is refused, cut
     * off or not readable is asked for again in other ways before the answer is {@link Answer.Failed}.
     *
     * @throws Failure if no call can succeed: a wrong key, URL or model, an exhausted quota or a spent budget
     */
    <T> Answer<T> ask(Prompt prompt, Function<String, Optional<T>> reader) throws InterruptedException;

    /** Asks for any text that is not blank. */
    default Answer<String> ask(Prompt prompt) throws InterruptedException {
        return ask(prompt, text -> text.isBlank() ? Optional.empty() : Optional.of(text.strip()));
    }
}
