package dev.assay.scorer.training;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.hubspot.jinjava.Jinjava;
import com.hubspot.jinjava.JinjavaConfig;
import com.hubspot.jinjava.interpret.RenderResult;
import com.hubspot.jinjava.interpret.TemplateError;
import dev.assay.core.BadInput;
import dev.assay.messages.training.Training.Turn;
import dev.assay.scorer.architecture.ModelConfig;
import dev.assay.scorer.text.Tokenizer;
import dev.assay.scorer.training.tensorflow.Example;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Turns a conversation into the tokens that a server would show the model, by the model's own Jinja template. */
final class ChatTemplate implements AutoCloseable {
    private static final long LONGEST_OUTPUT = 1 << 26;

    /** Put inside a special token's spelling in somebody's text. The tokenizer gets the two sides apart. */
    private final String seam;

    private final Map<String, Object> variables = new HashMap<>();
    private final Jinjava jinja;
    private final String source;
    private final Pattern spellings;
    private final Tokenizer tokenizer;

    ChatTemplate(Path folder, String name, Path cache, UUID unguessable) {
        seam = unguessable.toString();
        ObjectNode config = Export.tokenizerConfig(folder);
        source = source(folder, config)
                .map(JinjaWhitespace::applied)
                .orElseThrow(
                        () -> new BadInput(
                                name
                                        + " has no chat template. Give a chat model as --base, such as HuggingFaceTB/SmolLM2-135M-Instruct."));
        for (String token : List.of("bos_token", "eos_token", "pad_token", "unk_token")) {
            variables.put(token, Export.spelling(config.path(token)));
        }
        jinja = new Jinjava(JinjavaConfig.newBuilder()
                .withNestedInterpretationEnabled(false)
                .withMaxOutputSize(LONGEST_OUTPUT)
                .build());
        jinja.setResourceLocator((included, encoding, interpreter) -> {
            throw new IOException("a chat template may not include " + included);
        });
        tokenizer = Tokenizer.loadForMarkup(folder, cache);
        // The first character of any special token.
        spellings = Pattern.compile(ModelConfig.object(folder.resolve(Tokenizer.FILE))
                .path("added_tokens")
                .valueStream()
                .filter(token -> token.path("special").asBoolean())
                .map(token -> "|" + Pattern.quote(token.path("content").asText()))
                .collect(Collectors.joining("", "(?=(?!)", ").")));
    }

    /** The last turn is the answer: its tokens and the one that ends it are the targets. */
    Example example(List<Turn> turns) {
        int[] prompt = tokens(render(turns.subList(0, turns.size() - 1), true));
        int[] whole = tokens(render(turns, false).stripTrailing());
        int shared = Arrays.mismatch(prompt, whole);
        // The prompt's last token may merge with the answer's first.
        if (shared < Math.max(1, prompt.length - 1) || shared == whole.length) {
            throw new BadInput(
                    "The model's chat template does not write an answer after its prompt, so the answer cannot"
                            + " be told apart. Put another template in " + Export.CHAT_TEMPLATE
                            + " in the model's folder.");
        }
        return Example.conversation(whole, IntStream.range(shared, whole.length).toArray());
    }

    private String render(List<Turn> turns, boolean generationPrompt) {
        Map<String, Object> context = new HashMap<>(variables);
        context.put("add_generation_prompt", generationPrompt);
        context.put(
                "messages",
                turns.stream()
                        .map(turn -> Map.of(
                                "role",
                                turn.role(),
                                "content",
                                spellings
                                        .matcher(turn.content())
                                        .replaceAll(first -> Matcher.quoteReplacement(first.group() + seam))))
                        .toList());
        RenderResult result = jinja.renderForResult(source, context);
        for (TemplateError error : result.getErrors()) {
            if (error.getSeverity() == TemplateError.ErrorType.FATAL) {
                throw new BadInput("The model's chat template cannot be applied (line " + error.getLineno() + ": "
                        + error.getMessage() + "). Put a simpler one in " + Export.CHAT_TEMPLATE
                        + " in the model's folder.");
            }
        }
        return result.getOutput();
    }

    private int[] tokens(String rendered) {
        return Arrays.stream(rendered.split(seam, -1))
                .flatMapToInt(piece -> Arrays.stream(tokenizer.ids(piece)))
                .toArray();
    }

    private static Optional<String> source(Path folder, ObjectNode config) {
        Path file = folder.resolve(Export.CHAT_TEMPLATE);
        if (Files.exists(file)) {
            try {
                return Optional.of(Files.readString(file));
            } catch (IOException e) {
                throw new BadInput(file + " is not UTF-8 text. Fetch or save the model again.", e);
            }
        }
        JsonNode template = config.path("chat_template");
        return template.isTextual()
                ? Optional.of(template.asText())
                : template.valueStream()
                        .filter(named -> named.path("name").asText().equals("default"))
                        .map(named -> named.path("template").asText())
                        .findFirst();
    }

    @Override
    public void close() {
        tokenizer.close();
    }
}
