package dev.assay.methods.critique;

import dev.assay.llm.Answer;
import dev.assay.llm.Llm;
import dev.assay.llm.Prompt;
import dev.assay.llm.Usage;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An LLM that answers once from a script, and keeps what it was asked. */
final class ScriptedLlm implements Llm {
    private final Function<Prompt, String> script;
    final List<Prompt> asked = new CopyOnWriteArrayList<>();

    ScriptedLlm(Function<Prompt, String> script) {
        this.script = script;
    }

    /** The text that a prompt quotes under this label; empty if there is none. */
    static String quoted(Prompt prompt, String label) {
        Matcher found = Pattern.compile("(?s)<(" + label + "-[0-9a-f]{8})>\n(.*?)\n</\\1>")
                .matcher(prompt.user());
        return found.find() ? found.group(2) : "";
    }

    @Override
    public <T> Answer<T> ask(Prompt prompt, Function<String, Optional<T>> reader) {
        asked.add(prompt);
        String reply = script.apply(prompt);
        return reader.apply(reply)
                .<Answer<T>>map(value -> new Answer.Read<>(value, reply, Usage.NONE))
                .orElse(new Answer.Failed<>(Answer.Fault.UNREADABLE, reply, Usage.NONE));
    }
}
