package dev.assay.judge;

import dev.assay.core.Setting;
import dev.assay.llm.LlmClients;
import dev.assay.llm.LlmSettings;
import dev.assay.messages.Service;
import dev.assay.messages.Topic;
import dev.assay.messages.judge.JudgeRequest;
import dev.assay.messages.judge.OpinionRequest;
import dev.assay.runtime.Routes;
import dev.assay.runtime.ServiceDefinition;
import java.util.List;

/** Gives a verdict for each criterion and tallies the votes. */
public final class JudgeService implements ServiceDefinition {
    @Override
    public Service service() {
        return Service.JUDGE;
    }

    @Override
    public List<Setting> settings() {
        return LlmSettings.WORKER;
    }

    @Override
    public void define(Routes routes) {
        // More verdicts are under way than calls are allowed, so that a free slot never waits for a thread.
        int threads = 2 * LlmSettings.concurrency(routes.settings());
        LlmClients llms = new LlmClients(routes.settings(), routes.store(), routes.meters());
        Workers workers = new Workers(routes.store(), llms, routes.meters(), threads);
        routes.closing(workers);
        routes.concurrency(threads);
        routes.answer(OpinionRequest.OPERATION, (request, call) -> workers.opinion(request));
        routes.delegate(JudgeRequest.OPERATION, new Judging(routes.store(), workers));
        routes.topology(
                "tally",
                VoteTopology.build(
                        Topic.VOTES.named(routes.cluster().prefix()),
                        Topic.REPLIES.named(routes.cluster().prefix())),
                false);
    }
}
