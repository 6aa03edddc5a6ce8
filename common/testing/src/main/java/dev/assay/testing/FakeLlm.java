package dev.assay.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** An OpenAI-compatible server on loopback whose replies come from a script. The script runs on many threads and may sleep. */
public final class FakeLlm implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    static {
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    /** {@code number} counts from 0; {@code key} is empty where none was sent. */
    public record Request(int number, JsonNode body, String key) {
        /** All the messages' text. */
        public String text() {
            return body.path("messages")
                    .valueStream()
                    .map(message -> message.path("content").asText())
                    .collect(Collectors.joining("\n\n"));
        }

        /** The text that the prompt quotes under this label. */
        public Optional<String> quoted(String label) {
            Matcher found = Pattern.compile("(?s)<(" + Pattern.quote(label) + "-[0-9a-f]{8})>\n(.*?)\n</\\1>")
                    .matcher(text());
            return found.find() ? Optional.of(found.group(2)) : Optional.empty();
        }
    }

    /** Status 0 drops the connection. */
    public record Response(int status, String body, Map<String, String> headers) {
        public static Response text(String content) {
            return finished(content, "stop");
        }

        public static Response finished(String content, String finishReason) {
            ObjectNode body = JSON.createObjectNode();
            body.putArray("choices")
                    .addObject()
                    .put("finish_reason", finishReason)
                    .putObject("message")
                    .put("role", "assistant")
                    .put("content", content);
            return new Response(200, body.toString(), Map.of());
        }

        public static Response error(int status, String code, String message) {
            ObjectNode body = JSON.createObjectNode();
            body.putObject("error").put("code", code).put("message", message);
            return new Response(status, body.toString(), Map.of());
        }

        public static Response dropped() {
            return new Response(0, "", Map.of());
        }

        public Response with(String header, String value) {
            return new Response(status, body, Map.of(header, value));
        }
    }

    @FunctionalInterface
    public interface Script {
        Response answer(Request request) throws InterruptedException;
    }

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Request> requests = new ArrayList<>();
    private final AtomicInteger running = new AtomicInteger();
    private final AtomicInteger mostAtOnce = new AtomicInteger();

    public FakeLlm(Script script) {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1024);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/v1/chat/completions", exchange -> serve(exchange, script));
        server.setExecutor(threads);
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
    }

    public synchronized List<Request> requests() {
        return List.copyOf(requests);
    }

    public int mostAtOnce() {
        return mostAtOnce.get();
    }

    private synchronized Request enter(JsonNode body, String authorization) {
        Request request = new Request(requests.size(), body, authorization.replaceFirst("^Bearer ", ""));
        requests.add(request);
        mostAtOnce.accumulateAndGet(running.incrementAndGet(), Math::max);
        return request;
    }

    private void serve(HttpExchange exchange, Script script) throws IOException {
        try (exchange) {
            Request request = enter(
                    JSON.readTree(exchange.getRequestBody()),
                    Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst("Authorization"), ""));
            Response response;
            try {
                response = script.answer(request);
            } finally {
                running.decrementAndGet();
            }
            if (response.status() != 0) {
                byte[] body = response.body().getBytes(UTF_8);
                response.headers().forEach(exchange.getResponseHeaders()::set);
                exchange.sendResponseHeaders(response.status(), body.length == 0 ? -1 : body.length);
                exchange.getResponseBody().write(body);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
