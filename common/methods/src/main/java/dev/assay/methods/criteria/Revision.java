package dev.assay.methods.criteria;

import java.util.List;

/**
 * One wording of a described criterion, as it was tried in one round of mining.
 *
 * @param outcome what became of it, such as "kept", "banned" or "rewritten"
 * @param cases the pairs that led to this wording
 * @param positionBias the share of pairs whose verdict changed with the order of the texts
 * @param tokens spent on writing and trying it
 */
public record Revision(
        int round,
        String wording,
        double accuracy,
        double coverage,
        String outcome,
        List<Case> cases,
        double positionBias,
        long tokens) {
    /** A human pair, by its place in the pairs file from 0, and what the manager learnt from it. */
    public record Case(int pair, String lesson) {}
}
