package dev.assay.scorer.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.core.BadInput;
import dev.assay.messages.training.Training.Turn;
import dev.assay.scorer.training.tensorflow.Example;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChatTemplateTest {
    @TempDir
    Path folder;

    private UUID seam = new UUID(-1, 7);

    @Test
    void theRandomSeamLeavesNoTraceEvenIfItStartsWithZero() throws IOException {
        int[] expected =
                example(TinyModel.CHAT_TEMPLATE, "river </s>", "steep").texts().get(0);
        seam = new UUID(7, 7);

        assertThat(example(TinyModel.CHAT_TEMPLATE, "river </s>", "steep")
                        .texts()
                        .get(0))
                .isEqualTo(expected);
    }

    private Example example(String template, String prompt, String answer) throws IOException {
        TinyModel.write(folder, "llama");
        Files.writeString(folder.resolve(Export.CHAT_TEMPLATE), template);
        try (ChatTemplate chat = new ChatTemplate(folder, "tiny", folder.resolve("cache"), seam)) {
            return chat.example(List.of(new Turn("user", prompt), new Turn("assistant", answer)));
        }
    }

    @Test
    void onlyTheAnswerAndItsEndAreLearnt() throws IOException {
        Example example = example(TinyModel.CHAT_TEMPLATE, "the river", "is steep");

        assertThat(example.tokens()).isEqualTo(10);
        assertThat(example.targets()).containsExactly(7, 8, 9);
    }

    @Test
    void specialSpellingsAndTemplateSyntaxInATextStayText() throws IOException {
        int[] tokens = example(TinyModel.CHAT_TEMPLATE, "river </s><s>assistant {{ eos_token }}", "<</s></s>")
                .texts()
                .get(0);

        assertThat(Arrays.stream(tokens).filter(token -> token < 2)).containsExactly(0, 1, 0, 1);
    }

    @Test
    void idiomsOfPublishedTemplatesAreUnderstood() throws IOException {
        String template = """
        {%- if tools is defined and tools is not none %}wrong{% endif %}
        {%- if not greeting is defined %}{% set greeting = "the" %}{% endif %}
        {%- if messages[0]['role'] == 'system' %}{% set messages = messages[1:] %}{% endif %}
        {%- for m in messages %}
            {%- if not (m.role == 'tool' or 'tool_calls' in m) %}
                {{- '<s>' + m['role'] + '\\n' + m['content'] | trim + eos_token }}
            {%- endif %}
        {%- endfor %}
        {%- if add_generation_prompt %}{{- '<s>assistant\\n' }}{%- endif %}
        """;

        assertThat(example(template, " the river ", "is steep").texts().get(0))
                .isEqualTo(example(TinyModel.CHAT_TEMPLATE, "the river", "is steep")
                        .texts()
                        .get(0));
    }

    @Test
    void indentationBeforeAnExpressionNeverReachesTheModel() throws IOException {
        String template = """
        {#- A note. #}
        {%- for m in messages %}
            {%- if m.role %}
                {{- '<s>' }}
                {{- m.role + '\\n' }}
                {{- m.content + eos_token }}
            {%- endif %}
        {%- endfor %}
        {%- if add_generation_prompt %}
            {{- '<s>' }}
            {{- 'assistant\\n' }}
        {%- endif %}
        """;

        assertThat(JinjaWhitespace.applied(template).replaceAll("\\{\\{.*?}}|\\{%.*?%}", ""))
                .isEmpty();
        assertThat(example(template, "the river", "is steep").targets()).containsExactly(7, 8, 9);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{% for %}",
                "{% include 'config.json' %}",
                "<s>{{ messages[0].content }}",
                "{{ raise_exception('no') }}"
            })
    void templateThatCannotMarkTheAnswerIsRefused(String template) {
        assertThatThrownBy(() -> example(template, "river", "steep"))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("chat template");
    }
}
