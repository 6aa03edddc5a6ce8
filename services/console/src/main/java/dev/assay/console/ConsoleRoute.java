package dev.assay.console;

import io.vertx.ext.web.Router;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;

/** Puts the console on Quarkus's HTTP server. */
@ApplicationScoped
class ConsoleRoute {
    void register(@Observes Router router) {
        // Ahead of health and metrics, so that a foreign Host reads nothing there either.
        router.route().order(-1_000).handler(Mount::handle);
    }
}
