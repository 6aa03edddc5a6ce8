package dev.assay.runtime;

import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Supplier;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Liveness;
import org.eclipse.microprofile.health.Readiness;

/** The conditions behind the health probes. Each names what is wrong, if anything is, without asking Kafka. */
@Singleton
class Vitals {
    static final String STARTING = "services";

    final Map<String, Supplier<Optional<String>>> readiness =
            new ConcurrentSkipListMap<>(Map.of(STARTING, () -> Optional.of("starting")));
    final Map<String, Supplier<Optional<String>>> liveness = new ConcurrentSkipListMap<>();

    @Produces
    @Readiness
    HealthCheck ready() {
        return () -> check("able to work", readiness);
    }

    @Produces
    @Liveness
    HealthCheck alive() {
        return () -> check("work flows", liveness);
    }

    private static HealthCheckResponse check(String name, Map<String, Supplier<Optional<String>>> conditions) {
        HealthCheckResponseBuilder response = HealthCheckResponse.named(name).up();
        conditions.forEach((part, condition) ->
                condition.get().ifPresent(obstacle -> response.down().withData(part, obstacle)));
        return response.build();
    }
}
