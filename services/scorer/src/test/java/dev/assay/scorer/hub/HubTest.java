package dev.assay.scorer.hub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.assay.core.BadInput;
import dev.assay.core.Progress;
import dev.assay.core.Sha256;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HubTest {
    private static final String COMMIT = "c".repeat(40);
    private static final String CONFIG = """
            {"model_type": "bert", "hidden_size": 8, "num_attention_heads": 2}""";

    @TempDir
    Path home;

    private final Map<String, byte[]> files = new ConcurrentHashMap<>(Map.of(
            "config.json", CONFIG.getBytes(UTF_8),
            "tokenizer.json", "{\"model\": {}}".getBytes(UTF_8),
            "model.safetensors", "weights ".repeat(20_000).getBytes(UTF_8)));
    private final List<String> hubTokens = new CopyOnWriteArrayList<>();
    private final List<String> storageRequests = new CopyOnWriteArrayList<>();
    private final AtomicBoolean cutOnce = new AtomicBoolean();
    private volatile boolean corrupt;
    private HttpServer hub;
    private HttpServer storage;

    @BeforeEach
    void start() throws IOException {
        storage = serve(this::store);
        hub = serve(this::redirect);
    }

    @AfterEach
    void stop() {
        hub.stop(0);
        storage.stop(0);
    }

    @Test
    void downloadsOnceAndThenWorksWithoutTheHub() {
        Path folder = client().resolve("owner/model", Progress.NONE);
        int asked = hubTokens.size();

        assertThat(folder.resolve("model.safetensors")).hasBinaryContent(files.get("model.safetensors"));
        assertThat(folder).isEqualTo(home.resolve("hub/models--owner--model/snapshots/" + COMMIT));
        assertThat(client().resolve("owner/model", Progress.NONE)).isEqualTo(folder);
        assertThat(hubTokens).hasSize(asked);
    }

    @Test
    void tokenGoesToTheHubAndNotWhereItRedirects() {
        client().resolve("owner/model", Progress.NONE);

        assertThat(hubTokens).containsOnly("Bearer hf_test");
        assertThat(storageRequests).isNotEmpty().noneMatch(request -> request.contains("hf_test"));
    }

    @Test
    void brokenDownloadGoesOnWhereItStopped() {
        cutOnce.set(true);

        Path folder = client().resolve("owner/model", Progress.NONE);

        assertThat(folder.resolve("model.safetensors")).hasBinaryContent(files.get("model.safetensors"));
        assertThat(storageRequests).anyMatch(request -> request.contains("bytes=80000-"));
    }

    @Test
    void wrongChecksumIsDiscarded() {
        corrupt = true;
        assertThatThrownBy(() -> client().resolve("owner/model", Progress.NONE))
                .hasMessageContaining("does not match the hub's checksum");

        corrupt = false;
        assertThat(client().resolve("owner/model", Progress.NONE).resolve("config.json"))
                .hasContent(CONFIG);
    }

    @Test
    void modelWithoutSafetensorsIsRefusedBeforeAnyDownload() {
        files.remove("model.safetensors");

        assertThatThrownBy(() -> client().check("owner/model"))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("pytorch_model.bin");
        assertThat(storageRequests).isEmpty();
    }

    @Test
    void unknownArchitectureIsRefusedBeforeItsWeightsAreFetched() {
        files.put("config.json", "{\"model_type\": \"gpt2\"}".getBytes(UTF_8));

        assertThatThrownBy(() -> client().resolve("owner/model", Progress.NONE)).hasMessageContaining("'gpt2'");
        assertThatThrownBy(() -> client().check("owner/model")).hasMessageContaining("'gpt2'");
        assertThat(home.resolve("hub/models--owner--model/snapshots/" + COMMIT))
                .isDirectoryContaining("glob:**config.json")
                .isDirectoryNotContaining("glob:**.safetensors");
    }

    @Test
    void unreachableHubNamesTheRemedies() {
        Hub client = client();
        hub.stop(0);

        assertThatThrownBy(() -> client.check("owner/model")).hasMessageContainingAll("HF_ENDPOINT", "--base none");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "out/no/such/folder", "a/..", "two words", "./missing"})
    void whatIsNeitherFolderNorNameIsRefused(String name) {
        assertThatThrownBy(() -> client().check(name))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("neither a folder nor a hub name");
        assertThat(hubTokens).isEmpty();
    }

    private Hub client() {
        return new Hub(Map.of("HF_HOME", home.toString(), "HF_ENDPOINT", address(hub), "HF_TOKEN", "hf_test"));
    }

    private void redirect(HttpExchange exchange) throws IOException {
        hubTokens.add(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
        String name = exchange.getRequestURI().getPath().replaceFirst(".*/resolve/[^/]+/", "");
        byte[] content = files.get(name);
        if (content != null) {
            exchange.getResponseHeaders().add("x-repo-commit", COMMIT);
            exchange.getResponseHeaders().add("x-linked-etag", '"' + Sha256.of(content) + '"');
            exchange.getResponseHeaders().add("x-linked-size", Integer.toString(content.length));
            exchange.getResponseHeaders().add("location", address(storage) + "/" + name);
        }
        exchange.sendResponseHeaders(content == null ? 404 : 302, -1);
        exchange.close();
    }

    private void store(HttpExchange exchange) throws IOException {
        String range = exchange.getRequestHeaders().getFirst("Range");
        storageRequests.add(range + " " + exchange.getRequestHeaders().getFirst("Authorization"));
        byte[] content =
                files.get(exchange.getRequestURI().getPath().substring(1)).clone();
        content[0] ^= (byte) (corrupt ? 1 : 0);
        int from = range == null ? 0 : Integer.parseInt(range.replaceAll("\\D", ""));
        int to = content.length > 1000 && cutOnce.getAndSet(false) ? content.length / 2 : content.length;
        exchange.sendResponseHeaders(range == null ? 200 : 206, 0);
        exchange.getResponseBody().write(content, from, to - from);
        exchange.close();
    }

    private static HttpServer serve(HttpHandler handler) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", handler);
        server.start();
        return server;
    }

    private static String address(HttpServer server) {
        return "http://localhost:" + server.getAddress().getPort();
    }
}
