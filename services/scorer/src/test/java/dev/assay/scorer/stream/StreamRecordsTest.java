package dev.assay.scorer.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.files.BadRow;
import dev.assay.files.DocumentFields;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StreamRecordsTest {
    private static String text(byte[] value, RecordHeaders headers) {
        return DocumentFields.FOUND
                .document(StreamRecords.row(value, headers, DocumentFields.FOUND))
                .text();
    }

    @ParameterizedTest
    @ValueSource(strings = {"[Verse 1] la la", "[1] A footnote.", "42", "null", "\"quoted\"", "雨が降る\n", "😀"})
    void proseStaysProse(String prose) {
        assertThat(text(prose.getBytes(UTF_8), new RecordHeaders())).isEqualTo(prose);
    }

    @Test
    void aContentTypeSettlesWhatLooksLikeJson() {
        RecordHeaders headers = new RecordHeaders();
        headers.add("content-type", "text/plain; charset=utf-8".getBytes(UTF_8));

        assertThat(text("{{cite}}".getBytes(UTF_8), headers)).isEqualTo("{{cite}}");
        assertThat(text("\uFEFF {\"content\": \"a\"}".getBytes(UTF_8), new RecordHeaders()))
                .isEqualTo("a");
    }

    @Test
    void anyBytesGiveATextOrAReason() {
        Random random = new Random(4);
        byte[] sound = "{\"id\": 1e9, \"text\": \"é\\ud83d a\", \"m\": [{\"k\": null}]}".getBytes(UTF_8);
        Set<String> outcomes = new TreeSet<>();
        for (int i = 0; i < 5000; i++) {
            byte[] value = sound.clone();
            for (int change = random.nextInt(4); change > 0; change--) {
                value[random.nextInt(value.length)] = (byte) (random.nextBoolean() ? 0 : random.nextInt(140));
            }
            try {
                assertThat(text(value, new RecordHeaders())).isNotBlank();
                outcomes.add("text");
            } catch (BadRow refusal) {
                outcomes.add(StreamRecords.code(refusal));
            }
        }
        assertThat(outcomes).contains("text", "not_utf8", "not_valid_json", "no_text_field");
    }
}
