package dev.assay.console.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.core.Json;
import dev.assay.report.run.RowFields;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScoreIndexTest {
    @Test
    void aFileBeyondTheBoundIsSampledEvenly(@TempDir Path folder) throws IOException {
        Path file = Files.write(
                folder.resolve("scored.jsonl"),
                IntStream.range(0, 1000)
                        .mapToObj(i -> Json.text(Map.of("text", "row " + i, "reward", i)))
                        .toList());

        ScoreIndex index = new ScoreIndex(file, RowFields.DEFAULT, 0, 100);

        assertThat(index.rows()).isEqualTo(1000);
        assertThat(index.items()).hasSize(63).allSatisfy(item -> {
            assertThat(item.z() % 16).isZero();
            assertThat(index.read(item).text()).isEqualTo("row " + (int) item.z());
        });
    }
}
