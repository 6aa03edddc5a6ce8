package dev.assay.runtime;

import dev.assay.core.BadInput;
import dev.assay.core.ConfigFile;
import dev.assay.core.Failure;
import dev.assay.core.Settings;
import java.nio.file.Path;
import java.util.Optional;

/** Starts a service that is packaged as an application of its own. Its settings are variables or a config file. */
public final class ServiceMain {
    private ServiceMain() {}

    public static void main(String[] arguments) throws InterruptedException {
        Logs.install();
        try {
            if (arguments.length > 0) {
                throw new BadInput(
                        "A service takes no arguments. Set ASSAY_* variables, as docs/configuration.md lists them.");
            }
            Optional<Path> file = Optional.ofNullable(System.getenv(ConfigFile.CONFIG.variable()))
                    .map(Path::of);
            // One file may serve all services, so a name that this one does not know is no error.
            Settings settings = new Settings(ConfigFile.behind(System.getenv(), file, name -> true));
            Cluster cluster = Cluster.of(settings);
            Host host = new Host(Container.start(settings, true), cluster, true);
            host.start(
                    Host.definitions().stream().map(ServiceDefinition::service).toList());
            Runtime.getRuntime().addShutdownHook(new Thread(host::close, "drain"));
        } catch (RuntimeException e) {
            System.err.println("assay: " + Failure.describe(e));
            System.exit(e instanceof BadInput ? 2 : 1);
        }
        Thread.currentThread().join();
    }
}
