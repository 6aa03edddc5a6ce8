package dev.assay.critique.writing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.core.Json;
import dev.assay.messages.Reply;
import dev.assay.messages.critique.Critiques;
import dev.assay.methods.critique.Effort;
import dev.assay.methods.critique.Lesson;
import dev.assay.methods.critique.PathOutcome;
import dev.assay.methods.critique.Preference;
import dev.assay.methods.critique.Yield;
import dev.assay.runtime.Gathering;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.TestInputTopic;
import org.apache.kafka.streams.TestOutputTopic;
import org.apache.kafka.streams.TopologyTestDriver;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CrossValidationTopologyTest {
    @AutoClose
    private final TopologyTestDriver driver = new TopologyTestDriver(CrossValidationTopology.build("paths", "replies"));

    private final TestInputTopic<String, byte[]> paths =
            driver.createInputTopic("paths", new StringSerializer(), new ByteArraySerializer());
    private final TestOutputTopic<String, byte[]> replies =
            driver.createOutputTopic("replies", new StringDeserializer(), new ByteArrayDeserializer());

    private void end(String row, int path, Preference verdict) {
        Lesson lesson = new Lesson(Lesson.Task.COMPARE_REFERENCE_FREE, path, false, row, "why");
        PathOutcome outcome = new PathOutcome(
                path,
                new Yield(List.of(), List.of()),
                List.of(new PathOutcome.Candidate(verdict, lesson, lesson)),
                verdict);
        paths.pipeInput(row, Json.bytes(new Critiques.Paths(1, List.of(outcome), Effort.NONE)));
    }

    private static Yield made(byte[] reply) {
        return Json.read(Json.read(reply, JsonNode.class).path("body"), Critiques.Taught.class)
                .made();
    }

    @Test
    void pathsAreJoinedByIdInWhateverOrderTheyEnd() {
        end("job/1", 2, Preference.FIRST);
        end("job/2", 1, Preference.FIRST);
        end("job/2", 2, Preference.TIE);
        end("job/1", 1, Preference.FIRST);
        Map<String, byte[]> joined = replies.readKeyValuesToMap();
        assertThat(made(joined.get("job/1")).lessons()).extracting(Lesson::path).containsExactly(1, 1, 2, 2);
        assertThat(made(joined.get("job/2")).lessons()).isEmpty();
        assertThat(driver.getKeyValueStore(CrossValidationTopology.WAITING).approximateNumEntries())
                .isZero();
    }

    @Test
    void redeliveredPathDoesNotConfirmItselfAndIsDroppedInTheEnd() {
        end("job/1", 1, Preference.FIRST);
        end("job/1", 1, Preference.FIRST);
        assertThat(replies.isEmpty()).isTrue();
        driver.advanceWallClockTime(Gathering.ABANDONED.plusHours(2));
        assertThat(driver.getKeyValueStore(CrossValidationTopology.WAITING).approximateNumEntries())
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"not json", "{}", "null"})
    void damagedRecordLosesOnlyItsOwnRow(String damaged) {
        paths.pipeInput("job/1", damaged.getBytes(UTF_8));
        end("job/2", 1, Preference.FIRST);
        end("job/2", 2, Preference.FIRST);
        assertThat(replies.readValuesToList())
                .extracting(reply -> Json.read(reply, Reply.class).status())
                .containsExactly(Reply.Status.REJECTED, Reply.Status.DONE);
    }
}
