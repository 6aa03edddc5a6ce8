package dev.assay.cli.stream;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "model",
        description = "Change the model that scores the stream, without a restart.",
        footer = {"%nExample:", "  assay model publish out/model"},
        subcommands = {ModelPublishCommand.class, ModelRollbackCommand.class})
public final class ModelCommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;
}
