package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlagsTest {
    @TempDir
    Path folder;

    @Test
    void aFlagBeatsAVariableWhichBeatsTheFile() throws IOException {
        Path scored = Files.write(
                folder.resolve("scored.jsonl"),
                IntStream.range(0, 10).mapToObj(i -> "{\"reward\": " + i + "}").toList());
        Path config =
                Files.writeString(folder.resolve("assay.conf"), "keep = 0.1\nscored = " + scored + "\njson = true");
        Map<String, String> variable = Map.of("ASSAY_KEEP", "0.2");

        assertThat(written(Map.of(), "--config", config)).isEqualTo(1);
        assertThat(written(variable, "--config", config)).isEqualTo(2);
        assertThat(written(variable, "--config", config, "--keep", "0.3")).isEqualTo(3);
    }

    @Test
    void aMistypedKeyOrFlagIsWrongUsage() throws IOException {
        InProcess key = InProcess.run(
                Map.of(), "status", "--config", Files.writeString(folder.resolve("assay.conf"), "bootstrp = x:1"));
        InProcess flag = InProcess.run(Map.of(), "status", "--bootstrp", "x:1");
        InProcess value = InProcess.run(Map.of(), "status", "--bootstrap", "no-port");

        assertThat(List.of(key, flag, value)).extracting(InProcess::exit).containsOnly(2);
        assertThat(key.err()).contains("line 1", "bootstrp");
        assertThat(flag.err()).contains("--bootstrap");
        assertThat(value.err()).contains("ASSAY_BOOTSTRAP");
    }

    @Test
    void everyCommandsHelpShowsAnExample() {
        assertThat(Flags.commands(Main.commandLine()))
                .allSatisfy(command -> assertThat(command.getUsageMessage())
                        .as(command.getCommandName())
                        .contains("Example"));
    }

    private int written(Map<String, String> environment, Object... flags) {
        Object[] arguments = Stream.concat(
                        Stream.of("select", "--out", folder.resolve("out.jsonl")), Arrays.stream(flags))
                .toArray();
        return InProcess.run(environment, arguments).json().get("written").asInt();
    }
}
