package dev.assay.methods.critique;

import dev.assay.llm.Template;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The prompt files of one language: a template for each task, and the phrases that they share. */
final class Wording {
    private static final Map<Language, Wording> ALL =
            Map.of(Language.EN, new Wording(Language.EN), Language.ZH, new Wording(Language.ZH));

    private final Map<String, Template> templates = new HashMap<>();

    private Wording(Language language) {
        String folder = "prompts/" + language.id() + "/";
        for (String task : List.of("grade", "compare", "merge", "rewrite", "revise")) {
            templates.put(task, Template.resource(Wording.class, folder + task + ".txt"));
        }
        Template.resource(Wording.class, folder + "phrases.txt").text().lines().forEach(line -> {
            String[] phrase = line.split(" = ", 2);
            templates.put(phrase[0], new Template(phrase[1]));
        });
    }

    static Wording of(Language language) {
        return Objects.requireNonNull(ALL.get(language));
    }

    String say(String name) {
        return say(name, Map.of());
    }

    String say(String name, Map<String, String> values) {
        return Objects.requireNonNull(templates.get(name), name).fill(values);
    }
}
