package dev.assay.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.core.BadInput;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SafetyTest {
    @TempDir
    Path folder;

    private TestConsole console;

    @BeforeEach
    void prepare() {
        console = new TestConsole(folder);
    }

    @AfterEach
    void stop() {
        console.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.0.0.0", "::", "127.0.0.1.example"})
    void itRefusesToStartBeyondLoopbackWithoutAToken(String address) {
        console.settings.put("http-host", address);

        assertThatThrownBy(console::start).isInstanceOf(BadInput.class).hasMessageContaining("ASSAY_CONSOLE_TOKEN");
        assertThat(console.data).doesNotExist();
    }

    @Test
    void everyEndpointNeedsTheTokenAndRefusesOtherOrigins() throws IOException {
        console.settings.put(
                "console-token-file",
                Files.writeString(folder.resolve("token"), "sesame\r\n").toString());
        JsonNode paths = console.start()
                .get("/api/openapi.json", "Authorization", "Bearer sesame")
                .json()
                .get("paths");

        assertThat(paths.size()).isGreaterThan(15);
        paths.forEachEntry((template, methods) -> methods.forEachEntry((method, operation) -> {
            String path = template.replaceAll("\\{\\w+}", "1");
            ToIntFunction<String[]> status = headers -> (method.equals("get")
                            ? console.get(path, headers)
                            : console.post(path, Map.of(), headers))
                    .status();
            assertThat(status.applyAsInt(new String[] {"Authorization", "Bearer wrong"}))
                    .as(path)
                    .isEqualTo(401);
            assertThat(status.applyAsInt(
                            new String[] {"Authorization", "Bearer sesame", "Origin", "http://site.example"}))
                    .isEqualTo(403);
            assertThat(status.applyAsInt(
                            new String[] {"Authorization", "Bearer sesame", "Sec-Fetch-Site", "same-site"}))
                    .isEqualTo(403);
            assertThat(status.applyAsInt(new String[] {"Authorization", "Bearer sesame"}))
                    .as(path)
                    .isIn(200, 400, 404, 409);
        }));
    }

    @Test
    void aBrowserTradesTheTokenForACookieThatDoesNotHoldIt() {
        console.settings.put("console-token", "sesame");
        String cookie = console.start()
                .post("/session", Map.of(), "Authorization", "Bearer sesame")
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow();

        assertThat(cookie).contains("HttpOnly", "SameSite=Strict").doesNotContain("sesame");
        assertThat(console.get("/api/runs", "Cookie", cookie.substring(0, cookie.indexOf(';')))
                        .status())
                .isEqualTo(200);
        assertThat(console.get("/api/runs").status()).isEqualTo(401);
    }

    @ParameterizedTest
    @CsvSource({
        "localhost:1, 200",
        "assay.example, 200",
        "site.example, 403",
        "localhost.site.example, 403",
        "192.0.2.1, 403"
    })
    void onlyItsOwnHostNamesAreAnswered(String host, int status) throws IOException {
        console.settings.put("console-hosts", "Assay.example");
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), console.start().port())) {
            socket.getOutputStream()
                    .write(("GET /api/runs HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n")
                            .getBytes(UTF_8));

            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 " + status);
        }
    }

    @Test
    void noFileOutsideTheDataFolderIsReached() throws IOException {
        Path outside = TestConsole.corpus(folder.resolve("private.jsonl"), 5);
        Path nested = Files.createDirectories(console.data.resolve("corpora/nested"));
        Files.createSymbolicLink(nested.resolveSibling("link.jsonl"), outside);
        Files.createSymbolicLink(nested.resolve("link.jsonl"), outside);
        console.start();

        for (String name : List.of(outside.toString(), "../../private.jsonl", "link.jsonl", "nested", "*", "..")) {
            assertThat(console.post("/api/corpus", Map.of("name", name)).status())
                    .as(name)
                    .isIn(400, 404);
        }
        for (String path :
                List.of("/../private.jsonl", "/%2e%2e/private.jsonl", "/api/runs/1/files/..%2F..%2Fprivate.jsonl")) {
            assertThat(console.get(path).status()).as(path).isEqualTo(404);
        }
        assertThat(console.next("ann").at("/corpus/phase").asText()).isEqualTo("none");
    }

    @Test
    void unusableBodiesGetASentence() {
        console.start();

        assertThat(console.post("/api/score", Map.of("text", "x".repeat(2 << 20)))
                        .status())
                .isEqualTo(413);
        assertThat(console.postRaw("/api/score", "{}", "Content-Type", "text/plain")
                        .status())
                .isEqualTo(415);
        for (String body : List.of(
                "",
                "[]",
                "{",
                "null",
                "[".repeat(5000),
                "{\"text\": null}",
                "{\"text\": {}}",
                "{\"text\": \" \"}",
                "{\"text\": \"a\", \"run\": \"x\"}")) {
            TestConsole.Reply reply = console.postRaw("/api/score", body);
            assertThat(reply.status()).as(body).isEqualTo(400);
            assertThat(reply.text()).doesNotContain("Exception", "jackson");
        }
    }
}
