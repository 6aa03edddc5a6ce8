package dev.assay.critique;

import dev.assay.core.Setting;
import dev.assay.critique.writing.CritiqueRoutes;
import dev.assay.llm.LlmClients;
import dev.assay.llm.LlmSettings;
import dev.assay.messages.Service;
import dev.assay.runtime.Routes;
import dev.assay.runtime.ServiceDefinition;
import java.util.List;

/** Mines criteria and writes critiques. */
public final class CritiqueService implements ServiceDefinition {
    @Override
    public Service service() {
        return Service.CRITIQUE;
    }

    @Override
    public List<Setting> settings() {
        return LlmSettings.ALL;
    }

    @Override
    public void define(Routes routes) {
        LlmClients llms = new LlmClients(routes.settings(), routes.store(), routes.meters());
        CritiqueRoutes.define(routes, llms);
        Mining.define(routes, llms);
    }
}
