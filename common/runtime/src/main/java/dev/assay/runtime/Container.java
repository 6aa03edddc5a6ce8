package dev.assay.runtime;

import dev.assay.core.Failure;
import dev.assay.core.Settings;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.arc.Arc;
import io.quarkus.arc.Unremovable;
import io.quarkus.runtime.Application;
import io.smallrye.reactive.messaging.kafka.KafkaConnector;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.reactive.messaging.spi.Connector;

/** The Quarkus side of a process. It is started by hand, so that flags are read first and work drains before it stops. */
@Singleton
@Unremovable
public class Container {
    final KafkaConnector connector;
    final MeterRegistry meters;
    final Vitals vitals;

    Container(@Connector(KafkaConnector.CONNECTOR_NAME) KafkaConnector connector, MeterRegistry meters, Vitals vitals) {
        this.connector = connector;
        this.meters = meters;
        this.vitals = vitals;
    }

    /** Once a process. Only one that {@code serves} listens for HTTP and logs by default. */
    public static Container start(Settings settings, boolean serves) {
        Logs.configure(settings, serves);
        System.setProperty("quarkus.http.host-enabled", Boolean.toString(serves));
        if (serves) {
            String host = settings.text(ClusterSettings.HTTP_HOST);
            int port = Ports.claim(
                    host, settings.integer(ClusterSettings.HTTP_PORT, 0, 65_535), ClusterSettings.HTTP_PORT);
            System.setProperty("quarkus.http.host", host);
            System.setProperty("quarkus.http.port", Integer.toString(port));
        }
        application().start(new String[0]);
        return Arc.container().select(Container.class).get();
    }

    /** The port that a serving process listens on. */
    public static int httpPort() {
        return Integer.getInteger("quarkus.http.port", 0);
    }

    /** Quarkus's own launchers add a shutdown hook, which would close the channels while work still drains. */
    private static Application application() {
        try {
            return Class.forName("io.quarkus.runner.ApplicationImpl")
                    .asSubclass(Application.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new Failure(
                    "This process is no packaged application, so it can reach services only with --bootstrap.", e);
        }
    }

    void stop() {
        Application.currentApplication().stop();
    }
}
