package dev.assay.messages.sampler;

import dev.assay.messages.Operation;
import dev.assay.messages.Service;

/**
 * Asks for pairs of similar length. The texts stay with the command; their lengths and groups are enough.
 *
 * @param candidates the digest of a JSON list of {@link PairDraw.Candidate} in the store
 */
public record DrawRequest(String candidates, int count, double lengthRatio, long seed) {
    public static final Operation<DrawRequest, Drawn> OPERATION =
            new Operation<>(Service.SAMPLER, "draw", DrawRequest.class, Drawn.class);

    /** The digest of a {@link PairDraw.Result} in the store. */
    public record Drawn(String pairs) {}
}
