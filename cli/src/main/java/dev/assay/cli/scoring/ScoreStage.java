package dev.assay.cli.scoring;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.cli.Invocation;
import dev.assay.core.BadInput;
import dev.assay.files.Destination;
import dev.assay.files.DocumentFields;
import dev.assay.files.Inputs;
import dev.assay.messages.scoring.Score;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Option;

/** Scores files: the flags and the work that {@code score} and {@code run} share. */
public final class ScoreStage {
    @Option(
            names = "--reward-field",
            paramLabel = "NAME",
            description = "The field that gets the score. Default: reward.")
    private String rewardField = Score.REWARD_FIELD;

    @Option(
            names = "--replicas",
            paramLabel = "N",
            description = "With --bootstrap: how many scorer replicas to keep busy. Default: 4.")
    private int replicas = 4;

    public String rewardField() {
        return rewardField;
    }

    /** Changes when the flags would give other rows. */
    public String fingerprint() {
        return rewardField;
    }

    /** Refuses unusable flags, before slow work. */
    public void check() {
        if (rewardField.isBlank() || rewardField.equals(Score.ASSAY_FIELD)) {
            throw new BadInput("--reward-field cannot be '" + rewardField + "'. Choose another name.");
        }
        if (replicas < 1 || replicas > 1024) {
            throw new BadInput("--replicas must be from 1 to 1024, not " + replicas + ".");
        }
    }

    /**
     * Scores all inputs into one output, going on where the same work stopped, and returns the summary.
     *
     * @param cached whether embeddings go through the scorer's disk cache, where training has left some
     */
    public ObjectNode score(
            Invocation invocation, Path model, Inputs inputs, DocumentFields fields, Destination out, boolean cached) {
        check();
        ScoreJob job = job(invocation, ModelClient.open(invocation, model), fields, false, cached);
        return job.run(List.of(new ScoreJob.Task(inputs, out, tally -> {}))).summary();
    }

    ScoreJob job(Invocation invocation, ModelClient model, DocumentFields fields, boolean scoresOnly, boolean cached) {
        ScoreJob.Form form = new ScoreJob.Form(fields, rewardField, scoresOnly);
        return new ScoreJob(model, form, cached, invocation.remote() ? replicas : 1, invocation.progress());
    }
}
