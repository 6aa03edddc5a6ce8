package dev.assay.cli.critique;

import dev.assay.cli.training.CriticTrainCommand;
import picocli.CommandLine.Command;

/** The group of commands; it does nothing by itself. */
@Command(
        name = "critique",
        description = "Grade, compare and revise answers with an LLM, measure the judge, and train one.",
        mixinStandardHelpOptions = true,
        subcommands = {
            GradeCommand.class,
            CompareCommand.class,
            ReviseCommand.class,
            MetricsCommand.class,
            PairsCommand.class,
            InstructCommand.class,
            CriticTrainCommand.class
        },
        footer = {
            "",
            "Example:",
            "  assay critique grade --in answers.jsonl --out graded.jsonl \\",
            "    --llm-url http://localhost:11434/v1 --llm-model qwen3"
        })
public final class CritiqueCommand {}
