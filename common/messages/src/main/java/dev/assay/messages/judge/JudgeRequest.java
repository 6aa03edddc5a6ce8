package dev.assay.messages.judge;

import dev.assay.messages.Operation;
import dev.assay.messages.Service;
import dev.assay.methods.criteria.Tally;
import java.util.Map;

/**
 * Asks for the criteria's vote on two texts, or on {@code a} alone if {@code b} is empty.
 *
 * @param criteria the digest of a {@link CriteriaSet} in the store
 * @param options names a {@link WorkerBrief}; empty for the judge's own LLM
 */
public record JudgeRequest(String a, String b, String criteria, Map<String, String> options) {
    public static final Operation<JudgeRequest, Tally> OPERATION =
            new Operation<>(Service.JUDGE, "judge", JudgeRequest.class, Tally.class);
}
