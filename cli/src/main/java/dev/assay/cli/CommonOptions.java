package dev.assay.cli;

import picocli.CommandLine.Option;

/** The flags of every command. Those that are also settings of the services are added by {@link Flags}. */
final class CommonOptions {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Option(names = "--json", description = "Print the summary as one JSON object on standard output.")
    boolean json;

    @Option(names = "--quiet", description = "Show no progress.")
    boolean quiet;

    @Option(names = "--seed", paramLabel = "N", description = "Seed of every random choice. Default: 0.")
    long seed;
}
