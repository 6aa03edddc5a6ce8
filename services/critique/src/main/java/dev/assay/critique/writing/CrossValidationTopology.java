package dev.assay.critique.writing;

import dev.assay.messages.critique.Critiques;
import dev.assay.methods.critique.Effort;
import dev.assay.methods.critique.PathOutcome;
import dev.assay.methods.critique.Yield;
import dev.assay.runtime.Gathering;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.kafka.streams.Topology;
import org.jspecify.annotations.Nullable;

/** Joins the two paths of Eval-Instruct by their row's id, {@code <job>/<row>}, and cross-validates them. */
final class CrossValidationTopology {
    static final String WAITING = "waiting-paths";

    private CrossValidationTopology() {}

    static Topology build(String paths, String replies) {
        return new Gathering<>(
                        "path",
                        WAITING,
                        Critiques.Paths.class,
                        CrossValidationTopology::merge,
                        CrossValidationTopology::validate)
                .topology(paths, replies);
    }

    /** A path that is delivered again replaces itself, and so cannot confirm itself. */
    private static Critiques.Paths merge(Critiques.@Nullable Paths earlier, Critiques.Paths later) {
        Map<Integer, PathOutcome> ended = new TreeMap<>();
        Effort most = Effort.NONE;
        for (Critiques.Paths some : earlier == null ? List.of(later) : List.of(earlier, later)) {
            some.ended().forEach(path -> ended.put(path.path(), path));
            most = some.effort().prompts() >= most.prompts() ? some.effort() : most;
        }
        return new Critiques.Paths(Critiques.VERSION, List.copyOf(ended.values()), most);
    }

    private static Optional<?> validate(Critiques.Paths paths) {
        if (paths.ended().size() < 2) {
            return Optional.empty();
        }
        Yield made =
                PathOutcome.crossValidate(paths.ended().get(0), paths.ended().get(1));
        return Optional.of(new Critiques.Taught(Critiques.VERSION, made, paths.effort()));
    }
}
