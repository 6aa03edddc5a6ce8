package dev.assay.judge;

import dev.assay.core.Setting;
import dev.assay.messages.Service;
import dev.assay.messages.Topic;
import dev.assay.messages.judge.JudgeRequest;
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
        return List.of();
    }

    @Override
    public void define(Routes routes) {
        routes.delegate(JudgeRequest.OPERATION, new Judging(routes.store(), Worker.NONE));
        routes.topology(
                "tally",
                VoteTopology.build(
                        Topic.VOTES.named(routes.cluster().prefix()),
                        Topic.REPLIES.named(routes.cluster().prefix())),
                false);
    }
}
