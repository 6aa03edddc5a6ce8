package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Only the packaged command shows this: on a plain class path LZ4 loads its library unasked. */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
class NativeLz4IT {
    @Test
    void aServiceCompressesWithTheNativeLibrary(@TempDir Path folder) {
        try (AssayProcess serve = AssayProcess.start(
                folder, TestBroker.environment(TestBroker.prefix()), "serve", "--only", "judge", "--http-port", 0)) {
            serve.awaitOutput("Assay is running");

            assertThat(Path.of("/proc/" + serve.pid() + "/maps")).content().contains("liblz4-java");
        }
    }
}
