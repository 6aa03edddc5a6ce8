package dev.assay.cli.llm;

import dev.assay.cli.Invocation;
import dev.assay.core.Setting;
import dev.assay.llm.LlmSettings;
import dev.assay.methods.flow.FlowSettings;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;

/** The flags that say how an LLM takes part in mining and judging. */
public final class FlowOptions {
    @Mixin
    private BudgetOptions budget;

    /** What a command that mines and judges adds to its settings. */
    public static List<Setting> settings() {
        return Stream.of(LlmSettings.ALL, FlowSettings.MINING, FlowSettings.JUDGING)
                .flatMap(List::stream)
                .toList();
    }

    /** What a command that only judges adds. */
    public static List<Setting> judgingSettings() {
        return Stream.of(LlmSettings.WORKER, FlowSettings.JUDGING)
                .flatMap(List::stream)
                .toList();
    }

    public Flow open(Invocation invocation) {
        return new Flow(invocation, invocation.settings(), budget.open(invocation));
    }
}
