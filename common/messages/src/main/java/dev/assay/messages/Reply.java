package dev.assay.messages;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.core.BadInput;
import dev.assay.core.Failure;
import dev.assay.core.Json;
import org.jspecify.annotations.Nullable;

/** A value of {@link Topic#REPLIES}, under the key of its request. A topology that ends a request writes one. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Reply(
        int version,
        Status status,
        @Nullable JsonNode body,
        @Nullable String reason) {
    public static final int VERSION = 1;

    public enum Status {
        @JsonProperty("done")
        DONE,
        @JsonProperty("rejected")
        REJECTED,
        @JsonProperty("bad_input")
        BAD_INPUT,
        @JsonProperty("failed")
        FAILED,
        @JsonProperty("progress")
        PROGRESS,
        @JsonProperty("note")
        NOTE
    }

    /** The body of a {@link Status#PROGRESS} reply. */
    public record Step(String step, long done, long total, String unit) {}

    public static Reply done(Object result) {
        return new Reply(VERSION, Status.DONE, Json.tree(result), null);
    }

    public static Reply rejected(String reason) {
        return new Reply(VERSION, Status.REJECTED, null, reason);
    }

    public static Reply of(Outcome<?> outcome) {
        return outcome instanceof Outcome.Rejected<?> rejected
                ? rejected(rejected.reason())
                : done(((Outcome.Done<?>) outcome).result());
    }

    public static Reply stopped(Throwable error) {
        return new Reply(
                VERSION, error instanceof BadInput ? Status.BAD_INPUT : Status.FAILED, null, Failure.describe(error));
    }

    public static Reply progress(Step step) {
        return new Reply(VERSION, Status.PROGRESS, Json.tree(step), null);
    }

    public static Reply note(String sentence) {
        return new Reply(VERSION, Status.NOTE, null, sentence);
    }
}
