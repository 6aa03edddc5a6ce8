package dev.assay.console;

import io.vertx.ext.web.Router;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;

/** Puts the console on Quarkus's HTTP server. */
@ApplicationScoped
class ConsoleRoute {
    void register(@Observes Router router) {
        router.route().handler(Mount::handle);
    }
}
