package dev.assay.runtime;

import dev.assay.core.Setting;
import dev.assay.messages.Service;
import java.util.List;

/** A service, in plain Java. Found through {@link java.util.ServiceLoader}. */
public interface ServiceDefinition {
    Service service();

    /** Every setting that it reads beyond {@link ClusterSettings}. {@code assay serve} takes each as a flag. */
    List<Setting> settings();

    /** Reads the settings and registers the work. It must be quick: models load on first use or in the background. */
    void define(Routes routes);
}
