package dev.assay.cli.stream;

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
