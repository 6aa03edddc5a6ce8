package dev.assay.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.assay.core.BadInput;
import dev.assay.core.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebTest {
    @TempDir
    Path folder;

    private final List<HttpServer> servers = new ArrayList<>();
    private final List<String> asked = new CopyOnWriteArrayList<>();

    private String serve(HttpHandler handler) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            asked.add(exchange.getRequestURI() + " "
                    + exchange.getRequestHeaders().getFirst("Authorization"));
            try (exchange) {
                handler.handle(exchange);
            }
        });
        server.start();
        servers.add(server);
        return "http://localhost:" + server.getAddress().getPort();
    }

    @AfterEach
    void stop() {
        servers.forEach(server -> server.stop(0));
    }

    /** Answers with the range that was asked for, but breaks off after {@code most} bytes. */
    private static void sendRange(HttpExchange exchange, byte[] content, int most) throws IOException {
        String[] range = exchange.getRequestHeaders().getFirst("Range").split("[=-]", -1);
        int from = Integer.parseInt(range[1]);
        int length = Integer.parseInt(range[2]) + 1 - from;
        exchange.getResponseHeaders().add("Content-Range", "bytes " + from + "-" + range[2] + "/" + content.length);
        exchange.sendResponseHeaders(206, length);
        exchange.getResponseBody().write(content, from, Math.min(length, most));
        exchange.getResponseBody().flush();
    }

    private static void send(HttpExchange exchange, String content) throws IOException {
        exchange.sendResponseHeaders(200, 0);
        exchange.getResponseBody().write(content.getBytes(UTF_8));
    }

    @Test
    void aBrokenConnectionGoesOnWhereItWas() throws IOException {
        byte[] content = Read.gzip(Read.lines(2000));
        String server = serve(exchange -> sendRange(exchange, content, content.length / 2));
        Read read = Read.of(folder, server + "/a.gz");
        assertThat(read.json()).isEqualTo(Read.lines(2000).lines().toList());
        assertThat(asked).hasSizeGreaterThan(2);
    }

    @Test
    void parquetIsReadByRangesOrElseFromACopy() throws IOException {
        Read rows = Read.of(folder, "in.jsonl", Read.lines(50));
        rows.copyTo(Destination.of(folder.resolve("a.parquet")));
        byte[] content = Files.readAllBytes(folder.resolve("a.parquet"));
        assertThat(Read.of(folder, serve(exchange -> sendRange(exchange, content, content.length)) + "/a")
                        .rows())
                .isEqualTo(rows.rows());
        assertThat(folder.resolve(".cache")).doesNotExist();
        String plain = serve(exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(content);
        });
        assertThat(Read.of(folder, plain + "/a").rows()).isEqualTo(rows.rows());
    }

    @Test
    void aRefusalNamesTheAddressWithoutItsSecrets() throws IOException {
        String server = serve(exchange -> exchange.sendResponseHeaders(403, -1));
        assertThatThrownBy(() -> Read.of(folder, server.replace("//", "//me:secret@") + "/a?signature=secret"))
                .isInstanceOf(BadInput.class)
                .hasMessageContainingAll(server + "/a", "403")
                .hasMessageNotContaining("secret");
    }

    @Test
    void aFileThatChangesWhileItIsReadStopsTheWork() throws IOException {
        String server = serve(exchange -> {
            exchange.getResponseHeaders().add("ETag", "v" + asked.size());
            send(exchange, Read.lines(1));
        });
        assertThatThrownBy(() -> Read.of(folder, server + "/a"))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("changed while");
    }

    @Test
    void aDatasetIsListedPageByPageAndItsTokenStaysWithTheHub() throws IOException {
        byte[] content = Read.lines(2).getBytes(UTF_8);
        String storage = serve(exchange -> sendRange(exchange, content, content.length));
        String file = "{\"type\":\"file\",\"oid\":\"1\",\"size\":" + content.length + ",\"path\":";
        String hub = serve(exchange -> {
            String address = exchange.getRequestURI().toString();
            if (address.contains("/resolve/")) {
                exchange.getResponseHeaders().add("Location", storage + "/blob");
                exchange.sendResponseHeaders(302, -1);
            } else if (address.endsWith("cursor=2")) {
                send(exchange, "[" + file + "\"data/a 1.jsonl\"}," + file + "\"README.md\"}]");
            } else {
                exchange.getResponseHeaders().add("Link", "<" + address + "&cursor=2>; rel=\"next\"");
                send(exchange, "[{\"type\":\"directory\",\"path\":\"data\"}," + file + "\"data/b.jsonl\"}]");
            }
        });
        HubDatasets datasets = new HubDatasets(hub, Optional.of("key"));
        String root = "hf://datasets/me/set@refs/convert/parquet";
        for (String name : List.of(root, root + "/data/", root + "/data/*.jsonl")) {
            assertThat(datasets.expand(name))
                    .extracting(found -> found.source().name())
                    .containsExactly(root + "/data/a 1.jsonl", root + "/data/b.jsonl");
        }
        try (InputStream in =
                datasets.expand(root + "/data/a 1.jsonl").get(0).source().open()) {
            assertThat(in.readAllBytes()).isEqualTo(content);
        }
        assertThat(asked)
                .contains("/api/datasets/me/set/tree/refs%2Fconvert%2Fparquet/data?recursive=true Bearer key")
                .endsWith(
                        "/datasets/me/set/resolve/refs%2Fconvert%2Fparquet/data/a%201.jsonl Bearer key", "/blob null");
    }
}
