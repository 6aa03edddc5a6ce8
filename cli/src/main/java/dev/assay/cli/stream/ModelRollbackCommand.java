package dev.assay.cli.stream;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.cli.Invocation;
import dev.assay.messages.Topic;
import dev.assay.runtime.ModelRegistry;
import dev.assay.runtime.Topics;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "rollback",
        description = "Go back to the model that was published before the current one.",
        footer = {"%nExample:", "  assay model rollback"})
public final class ModelRollbackCommand extends StreamCommand {
    @Mixin
    private ModelSwitch change;

    @Override
    protected ObjectNode run(Invocation invocation) {
        Topics.require(invocation.cluster(), Topic.MODELS);
        return change.follow(invocation, new ModelRegistry(invocation.cluster()).rollback(), () -> {});
    }
}
