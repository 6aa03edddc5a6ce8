package dev.assay.judge;

import dev.assay.core.BadInput;
import dev.assay.messages.Call;
import dev.assay.messages.judge.JudgeRequest;
import dev.assay.methods.criteria.CriteriaSet;
import dev.assay.methods.criteria.Vote;
import java.util.List;
import java.util.function.Consumer;

/** Applies a set's described criteria to a pair. */
@FunctionalInterface
interface Worker {
    Worker NONE = (request, criteria, measured, call, votes) -> {
        throw new BadInput("These criteria include described ones, which need an LLM. Give --llm-url and --llm-model.");
    };

    /**
     * Hands over at most one vote for each described voter, from any thread, and returns after the last. It may leave
     * out those that {@link VoteRule#settled cannot change the label}.
     *
     * @param measured the votes that are already cast
     */
    void judge(JudgeRequest request, CriteriaSet criteria, List<Vote> measured, Call call, Consumer<Vote> votes)
            throws InterruptedException;
}
