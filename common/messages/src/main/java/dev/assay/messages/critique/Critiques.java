package dev.assay.messages.critique;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.llm.LlmChoice;
import dev.assay.messages.Operation;
import dev.assay.messages.Service;
import dev.assay.methods.critique.Brief;
import dev.assay.methods.critique.Effort;
import dev.assay.methods.critique.PathOutcome;
import dev.assay.methods.critique.Setback;
import dev.assay.methods.critique.Submission;
import dev.assay.methods.critique.Yield;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operations that write critiques. A row that gets none is a result with a setback, since it has a cost too. */
public final class Critiques {
    public static final int VERSION = 1;

    /** Takes one response. Adds {@code score}, {@code critique}, {@code dimensions} and {@code judge}. */
    public static final Operation<Request, Result> GRADE = operation("grade", Result.class);

    /** Takes two responses. Adds {@code verdict}, {@code verdicts}, {@code critique} and {@code judge}. */
    public static final Operation<Request, Result> COMPARE = operation("compare", Result.class);

    /** Takes one response. Adds what {@link #GRADE} does, for the version that is kept, and {@code revision}. */
    public static final Operation<Request, Result> REVISE = operation("revise", Result.class);

    /** Takes one response or two. */
    public static final Operation<Request, Taught> INSTRUCT = operation("instruct", Taught.class);

    private Critiques() {}

    /** {@code writer} writes revisions and pseudo references, and {@code judge} everything else. */
    public record Request(int version, Submission submission, Brief brief, LlmChoice judge, LlmChoice writer) {

        public static Request of(Submission submission, Brief brief, LlmChoice llm) {
            return new Request(VERSION, submission, brief, llm, llm);
        }
    }

    /**
     * What became of a row.
     *
     * @param fields what to add to the row; empty after a setback
     * @param replacement a revision that graded better than the response
     */
    public record Result(
            int version,
            ObjectNode fields,
            @Nullable String replacement,
            Setback.@Nullable Cause setback,
            Effort effort) {}

    /** A value of {@link Topic#CRITIQUE_PATHS}. {@code effort} is the row's whole effort up to their end. */
    public record Paths(int version, List<PathOutcome> ended, Effort effort) {}

    public record Taught(int version, Yield made, Effort effort) {}

    private static <R> Operation<Request, R> operation(String name, Class<R> result) {
        return new Operation<>(Service.CRITIQUE, name, Request.class, result);
    }
}
