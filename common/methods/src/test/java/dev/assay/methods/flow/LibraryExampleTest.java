package dev.assay.methods.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.core.Json;
import dev.assay.methods.criteria.CriteriaSet;
import dev.assay.testing.FakeLlm;
import dev.assay.testing.Needs;
import dev.assay.testing.SimulatedJudge;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibraryExampleTest {
    @Test
    @Tag("slow")
    void theLibraryExampleRuns(@TempDir Path folder) throws Exception {
        Path pairs = Files.write(folder.resolve("pairs.json"), Json.bytes(SimulatedJudge.pairs(6, 1)));
        try (FakeLlm server = new FakeLlm(new SimulatedJudge())) {
            Process example = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-cp",
                            System.getProperty("java.class.path"),
                            Needs.root()
                                    .resolve("examples/library/MineCriteria.java")
                                    .toString(),
                            pairs.toString(),
                            server.url(),
                            "simulated",
                            folder.resolve("store").toString())
                    .redirectError(folder.resolve("errors").toFile())
                    .start();
            byte[] output = example.getInputStream().readAllBytes();

            assertThat(example.waitFor())
                    .as(Files.readString(folder.resolve("errors")))
                    .isZero();
            assertThat(CriteriaSet.parse(output, "the output").describedVoters())
                    .isNotEmpty();
        }
    }
}
