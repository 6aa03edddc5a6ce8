package dev.assay.cli;

import dev.assay.runtime.ClusterSettings;
import dev.assay.runtime.Ports;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;

/** Services in a process of their own, as {@code assay serve} runs them. Closing kills it. */
public final class ServiceProcess implements AutoCloseable {
    private final int port = Ports.claim("127.0.0.1", 0, ClusterSettings.HTTP_PORT);
    private final AssayProcess process;

    /** Starts the comma-separated services and returns at once; see {@link TestBroker#environment}. */
    public ServiceProcess(Path folder, Map<String, String> environment, String services, Object... flags) {
        process = AssayProcess.start(
                folder,
                environment,
                Stream.concat(Stream.of("serve", "--only", services, "--http-port", port), Arrays.stream(flags))
                        .toArray());
    }

    public ServiceProcess ready() {
        process.awaitOutput("Assay is running");
        return this;
    }

    public AssayProcess process() {
        return process;
    }

    public HttpResponse<String> get(String path) throws IOException, InterruptedException {
        return HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
    }

    @Override
    public void close() {
        process.close();
    }
}
