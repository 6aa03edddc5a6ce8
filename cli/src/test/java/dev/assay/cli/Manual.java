package dev.assay.cli;

import dev.assay.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The README and the docs, as text for tests. */
final class Manual {
    private static final Pattern SHELL_BLOCK = Pattern.compile("(?s)```sh\n(.*?)```");

    private Manual() {}

    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(Needs.root().resolve("docs"))) {
            return Stream.concat(
                            docs.filter(file -> file.toString().endsWith(".md")).sorted(),
                            Stream.of("README.md", "benchmarks/README.md", "examples/README.md")
                                    .map(Needs.root()::resolve))
                    .toList();
        }
    }

    /** The lines of a page's shell blocks, in order, with continued ones joined and comments left out. */
    static List<String> shellLines(Path page) throws IOException {
        return SHELL_BLOCK
                .matcher(Files.readString(page).replace("\\\n", " "))
                .results()
                .flatMap(block -> block.group(1).lines())
                .map(line -> line.replaceFirst(" # .*", "").strip())
                .toList();
    }
}
