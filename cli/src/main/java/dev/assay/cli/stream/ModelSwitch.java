package dev.assay.cli.stream;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.cli.Invocation;
import dev.assay.core.Failure;
import dev.assay.core.Json;
import dev.assay.messages.Service;
import dev.assay.messages.stream.ModelEvent;
import dev.assay.runtime.Pause;
import dev.assay.runtime.StreamStatus;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Option;

/** Waits until the running scorers have taken a model, or one has refused it. */
final class ModelSwitch {
    @Option(
            names = "--wait",
            paramLabel = "SECONDS",
            description = "How long to wait for the running scorers to switch. Default: 300.")
    private long seconds = 300;

    record Count(long switched, long scorers) {}

    /** Waits, and reports how it went. */
    ObjectNode follow(Invocation invocation, ModelEvent target, Runnable onRefusal) {
        Count count = await(invocation, target, onRefusal);
        invocation.print("The stream's model is " + target.checksum() + ". "
                + (count.scorers() == 0
                        ? "No scorer is running; each loads it when it starts."
                        : count.switched() + " of " + count.scorers() + " scorers use it."));
        return ((ObjectNode) Json.tree(count))
                .put("checksum", target.checksum())
                .put("location", target.location());
    }

    Count await(Invocation invocation, ModelEvent target, Runnable onRefusal) {
        long deadline = System.nanoTime() + Duration.ofSeconds(seconds).toNanos();
        while (true) {
            List<StreamStatus.Replica> scorers = StreamStatus.replicas(invocation.cluster()).stream()
                    .filter(replica -> replica.services().contains(Service.SCORER.id()))
                    .toList();
            for (StreamStatus.Replica scorer : scorers) {
                if (target.time().equals(scorer.facts().get(StreamStatus.REFUSED_PUBLICATION))) {
                    onRefusal.run();
                    throw new Failure("The scorer " + scorer.instance() + " refused the model, and goes on as before. "
                            + scorer.facts().get(StreamStatus.REFUSAL));
                }
            }
            long switched = scorers.stream()
                    .filter(scorer -> target.checksum().equals(scorer.facts().get(StreamStatus.MODEL)))
                    .count();
            if (switched == scorers.size() || System.nanoTime() > deadline) {
                return new Count(switched, scorers.size());
            }
            Pause.of(Duration.ofMillis(500));
        }
    }
}
