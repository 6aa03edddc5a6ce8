package dev.assay.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.core.Setting;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command with the flags that all share. It fails by throwing {@code BadInput} or {@code Failure}. */
public abstract class AssayCommand implements Callable<Integer> {
    @Mixin
    private CommonOptions common;

    @Spec
    private CommandSpec spec;

    /** Does the work and returns the summary that {@code --json} prints. */
    protected abstract ObjectNode run(Invocation invocation) throws Exception;

    /** The services' settings that matter to this command. Each becomes a flag. */
    protected List<Setting> settings() {
        return List.of();
    }

    @Override
    public final Integer call() throws Exception {
        try (Invocation invocation = new Invocation(spec, common)) {
            return invocation.finish(run(invocation));
        }
    }
}
