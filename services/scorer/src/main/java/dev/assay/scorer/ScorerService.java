package dev.assay.scorer;

import dev.assay.core.Setting;
import dev.assay.messages.Service;
import dev.assay.runtime.Routes;
import dev.assay.runtime.ServiceDefinition;
import dev.assay.scorer.engine.EngineSettings;
import dev.assay.scorer.engine.Engines;
import dev.assay.scorer.hub.Hub;
import dev.assay.scorer.stream.ScoringStream;
import dev.assay.scorer.training.Trainer;
import java.util.List;
import java.util.stream.Stream;

/** Trains models and scores documents. */
public final class ScorerService implements ServiceDefinition {
    @Override
    public Service service() {
        return Service.SCORER;
    }

    @Override
    public List<Setting> settings() {
        return Stream.concat(EngineSettings.ALL.stream(), ScoringStream.SETTINGS.stream())
                .toList();
    }

    @Override
    public void define(Routes routes) {
        Engines engines = new Engines(routes.settings(), routes.meters());
        Hub hub = Hub.fromEnvironment();
        engines.requireDevice();
        ScoringJobs.define(routes, engines, hub);
        ScoringStream.define(routes, engines);
        Trainer.define(routes, engines, hub);
    }
}
