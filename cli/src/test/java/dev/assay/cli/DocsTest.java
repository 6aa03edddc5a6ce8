package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** Keeps the docs' links and commands true. */
class DocsTest {
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:|#)([^)#]+)[^)]*\\)");
    private static final Pattern COMMAND = Pattern.compile("(?m)(?:^|`)(?:\\./)?assay ([a-z][^`\\n#|]*)");

    @ParameterizedTest
    @MethodSource("dev.assay.cli.Manual#pages")
    void everyLinkLeadsToAFile(Path page) throws IOException {
        assertThat(LINK.matcher(Files.readString(page)).results().map(link -> page.resolveSibling(link.group(1))))
                .allMatch(Files::exists);
    }

    @Test
    void everyCommandAndFlagExists() throws IOException {
        CommandLine root = Main.commandLine();
        List<String> commands = new ArrayList<>();
        for (Path page : Manual.pages()) {
            COMMAND.matcher(Files.readString(page).replace("\\\n", " "))
                    .results()
                    .forEach(found -> commands.add(found.group(1)));
        }

        assertThat(commands).hasSizeGreaterThan(20).allSatisfy(text -> {
            CommandLine command = root;
            for (String word : text.split("[ =\\[\\]()]+", -1)) {
                command = command.getSubcommands().getOrDefault(word, command);
                if (word.matches("--[a-z-]+")) {
                    assertThat(command.getCommandSpec().findOption(word))
                            .as("%s in 'assay %s'", word, text)
                            .isNotNull();
                }
            }
            assertThat(command).as(text).isNotSameAs(root);
        });
    }
}
