package dev.assay.judge;

import dev.assay.core.Store;
import dev.assay.messages.Call;
import dev.assay.messages.Topic;
import dev.assay.messages.judge.Ballot;
import dev.assay.messages.judge.JudgeRequest;
import dev.assay.methods.criteria.CriteriaSet;
import dev.assay.methods.criteria.Vote;
import dev.assay.methods.criteria.VoteRule;
import dev.assay.runtime.Routes;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Publishes a pair's votes: the measured ones in one ballot, and each described one as it arrives. */
final class Judging implements Routes.Delegate<JudgeRequest> {
    private static final int CACHED_SETS = 64;

    private final Store store;
    private final Worker worker;
    private final Map<String, CriteriaSet> sets = new ConcurrentHashMap<>();

    Judging(Store store, Worker worker) {
        this.store = store;
        this.worker = worker;
    }

    @Override
    public void handle(JudgeRequest request, Call call) throws InterruptedException {
        CriteriaSet criteria = criteria(request.criteria());
        VoteRule rule = criteria.vote();
        List<Vote> measured = criteria.measuredVotes(request.a(), request.b());
        if (criteria.describedVoters().isEmpty()) {
            call.publish(Topic.VOTES, Ballot.of(rule, measured, measured.size()));
            return;
        }
        call.publish(Topic.VOTES, Ballot.of(rule, measured, Ballot.OPEN));
        AtomicInteger cast = new AtomicInteger(measured.size());
        worker.judge(request, criteria, measured, call, vote -> {
            cast.incrementAndGet();
            call.publish(Topic.VOTES, Ballot.of(rule, List.of(vote), Ballot.OPEN));
        });
        call.publish(Topic.VOTES, Ballot.of(rule, List.of(), cast.get()));
    }

    private CriteriaSet criteria(String digest) {
        if (sets.size() > CACHED_SETS) {
            sets.clear();
        }
        return sets.computeIfAbsent(digest, key -> CriteriaSet.parse(store.get(key), "The stored set " + key));
    }
}
