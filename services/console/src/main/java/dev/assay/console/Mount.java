package dev.assay.console;

import io.vertx.core.Handler;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Where the service, which is no bean, meets the route, which is one. It is empty unless the console runs. */
final class Mount {
    private static final AtomicReference<@Nullable Handler<HttpServerRequest>> CONSOLE = new AtomicReference<>();

    private Mount() {}

    /** Serves requests until the result is closed. */
    static AutoCloseable serve(Handler<HttpServerRequest> console) {
        CONSOLE.set(console);
        return () -> CONSOLE.compareAndSet(console, null);
    }

    static void handle(RoutingContext context) {
        Handler<HttpServerRequest> console = CONSOLE.get();
        // Probes and scrapers name a pod's address as the host and carry no token.
        if (console == null || context.normalizedPath().startsWith("/q/")) {
            context.next();
        } else {
            console.handle(context.request());
        }
    }
}
