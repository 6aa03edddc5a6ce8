package dev.assay.cli.llm;

import dev.assay.cli.Invocation;
import dev.assay.core.Setting;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

/** The flags that say how an LLM takes part in mining and judging. */
@Command
public final class FlowOptions {
    /** What a command that mines or judges adds to its settings. */
    public static List<Setting> settings() {
        return List.of();
    }

    public Flow open(Invocation invocation) {
        return new Flow(invocation, Map.of());
    }
}
