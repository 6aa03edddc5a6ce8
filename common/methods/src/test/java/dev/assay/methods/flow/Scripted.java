package dev.assay.methods.flow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.core.Json;
import dev.assay.llm.Answer;
import dev.assay.llm.Llm;
import dev.assay.llm.Prompt;
import dev.assay.llm.Usage;
import dev.assay.methods.pairs.Pair;
import dev.assay.methods.pairs.Side;
import dev.assay.testing.FakeLlm;
import dev.assay.testing.SimulatedJudge;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** An LLM without the wire: a script answers each prompt once. */
final class Scripted implements Llm {
    static final String TOO_LONG = "(too long)";

    private final FakeLlm.Script script;
    private final List<FakeLlm.Request> requests = new ArrayList<>();

    Scripted(FakeLlm.Script script) {
        this.script = script;
    }

    static Scripted saying(Function<FakeLlm.Request, String> reply) {
        return new Scripted(request -> FakeLlm.Response.text(reply.apply(request)));
    }

    static List<Pair> simulatedPairs(int count, long seed) {
        return SimulatedJudge.pairs(count, seed).stream()
                .map(row -> new Pair(
                        requireNonNull(row.get("A")), requireNonNull(row.get("B")), Side.valueOf(row.get("answer"))))
                .toList();
    }

    synchronized List<FakeLlm.Request> requests() {
        return List.copyOf(requests);
    }

    @Override
    public synchronized <T> Answer<T> ask(Prompt prompt, Function<String, Optional<T>> reader)
            throws InterruptedException {
        ObjectNode body = Json.object().put("seed", prompt.sample());
        body.putArray("messages").addObject().put("content", prompt.system() + "\n\n" + prompt.user());
        FakeLlm.Request request = new FakeLlm.Request(requests.size(), body, "");
        requests.add(request);
        String text = Json.read(script.answer(request).body().getBytes(UTF_8), JsonNode.class)
                .at("/choices/0/message/content")
                .asText();
        Usage usage = new Usage(1, 0, Prompt.tokens(prompt.user()), Prompt.tokens(text), 0, 0);
        if (text.equals(TOO_LONG)) {
            return new Answer.Failed<>(Answer.Fault.TOO_LONG, text, Usage.NONE);
        }
        return reader.apply(text)
                .<Answer<T>>map(value -> new Answer.Read<>(value, text, usage))
                .orElseGet(() -> new Answer.Failed<>(Answer.Fault.UNREADABLE, "Unreadable.", usage));
    }
}
