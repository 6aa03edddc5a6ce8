package dev.assay.messages.scoring;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.assay.messages.Operation;
import dev.assay.messages.Outcome;
import dev.assay.messages.Service;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The scorer's operations that use a model. Every {@code model} is the digest of a folder in the store. */
public final class Scoring {
    public static final Operation<Texts, Scores> SCORE =
            new Operation<>(Service.SCORER, "score", Texts.class, Scores.class);

    private Scoring() {}

    /**
     * Several texts travel in one request, which keeps Kafka's cost for each of them low.
     *
     * @param explain whether each score lists its contributions
     * @param cached whether embeddings are looked up in, and added to, the scorer's disk cache
     */
    public record Texts(String model, List<String> texts, boolean explain, boolean cached) {}

    /** One result for each text, in order. */
    public record Scores(List<Result> results) {}

    /** A score, or the reason that this text has none. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Result(@Nullable Score score, @Nullable String reason) {
        public static Result of(Outcome<Score> outcome) {
            return outcome instanceof Outcome.Rejected<Score> rejected
                    ? new Result(null, rejected.reason())
                    : new Result(((Outcome.Done<Score>) outcome).result(), null);
        }

        public Outcome<Score> outcome() {
            return score == null ? new Outcome.Rejected<>(String.valueOf(reason)) : new Outcome.Done<>(score);
        }
    }
}
