package dev.assay.scorer.training;

import static org.assertj.core.api.Assertions.assertThat;

import com.hubspot.jinjava.Jinjava;
import dev.assay.core.Json;
import dev.assay.testing.Needs;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Seeded templates against Python's Jinja, set up as {@code transformers} has it. */
@Tag("slow")
class JinjaWhitespaceIT {
    private static final String PEER = """
            import json, sys, jinja2
            jinja = jinja2.Environment(trim_blocks=True, lstrip_blocks=True)
            json.dump([jinja.from_string(template).render() for template in json.load(sys.stdin)], sys.stdout)
            """;

    private final Random random = new Random(0);

    @Test
    void everyTemplateGivesJinjasText() throws Exception {
        List<String> templates = Stream.generate(() -> template(2)).limit(1000).toList();
        Process peer = new ProcessBuilder(Needs.python().toString(), "-c", PEER)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (OutputStream in = peer.getOutputStream()) {
            in.write(Json.bytes(templates));
        }
        String[] expected = Json.read(peer.getInputStream().readAllBytes(), String[].class);

        Jinjava jinjava = new Jinjava();
        IntStream.range(0, templates.size())
                .forEach(i -> assertThat(jinjava.render(JinjaWhitespace.applied(templates.get(i)), Map.of()))
                        .as(Json.text(templates.get(i)))
                        .isEqualTo(expected[i]));
    }

    private String template(int depth) {
        StringBuilder text = new StringBuilder();
        for (int parts = random.nextInt(7); parts > 0; parts--) {
            text.append(
                    switch (random.nextInt(depth > 0 ? 6 : 5)) {
                        case 0 -> "{{" + any("", "-") + any(" 'x' ", " \" -}} \" ", " 'a\\n' ") + any("", "-") + "}}";
                        case 1 -> block("#", "it's a note");
                        case 5 -> block("%", "for i in [1, 2]") + template(depth - 1) + block("%", "endfor");
                        default -> any("\n", "    ", "\n  ", "\t", "word", "\r\n", " \n\n");
                    });
        }
        return text.toString();
    }

    private String block(String kind, String content) {
        return "{" + kind + any("", "", "-", "+") + " " + content + " " + any("", "", "-", "+") + kind + "}";
    }

    private String any(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
