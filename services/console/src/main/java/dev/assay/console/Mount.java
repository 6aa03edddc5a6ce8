package dev.assay.console;

import dev.assay.console.http.Server;
import io.vertx.ext.web.RoutingContext;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Where the service, which is no bean, meets the route, which is one. It is empty unless the console runs. */
final class Mount {
    private static final AtomicReference<@Nullable Server> CONSOLE = new AtomicReference<>();

    private Mount() {}

    /** Serves requests until the result is closed. */
    static AutoCloseable serve(Server console) {
        CONSOLE.set(console);
        return () -> CONSOLE.compareAndSet(console, null);
    }

    static void handle(RoutingContext context) {
        Server console = CONSOLE.get();
        if (console == null || (context.normalizedPath().startsWith("/q/") && console.admitsProbe(context.request()))) {
            context.next();
        } else {
            console.handle(context.request());
        }
    }
}
