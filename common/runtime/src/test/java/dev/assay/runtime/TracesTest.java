package dev.assay.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.assay.core.BadInput;
import dev.assay.core.Settings;
import dev.assay.messages.Service;
import dev.assay.messages.Topic;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TracesTest {
    private static final String TRACE = "0af7651916cd43dd8448eb211c80319c";
    private static final String PARENT = "b7ad6b7169203331";

    /** Protobuf keeps strings and ids as their bytes, so a request can be searched without decoding it. */
    private final List<String> received = new CopyOnWriteArrayList<>();

    private HttpServer collector;

    @BeforeEach
    void startCollector() throws IOException {
        collector = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        collector.createContext("/v1/traces", exchange -> {
            received.add(new String(exchange.getRequestBody().readAllBytes(), ISO_8859_1));
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        collector.start();
    }

    @AfterEach
    void stopCollector() {
        collector.stop(0);
    }

    @Test
    void recordJoinsItsProducersTraceWithoutItsText() {
        relay("00-" + TRACE + "-" + PARENT + "-01", "0");

        assertThat(String.join("", received))
                .contains(bytes(TRACE), bytes(PARENT), "assay-scorer", "process assay.documents", "scored")
                .doesNotContain("private words");
    }

    @Test
    void producersChoiceNotToTraceIsKept() {
        relay("00-" + TRACE + "-" + PARENT + "-00", "1");

        assertThat(received).isEmpty();
    }

    @Test
    void brokenTraceContextCountsAsNone() {
        relay("nonsense", "0");
        assertThat(received).isEmpty();

        relay("nonsense", "1");
        assertThat(received).hasSize(1);
    }

    @Test
    void failedRequestNamesTheKindOfFailureButNotItsMessage() {
        try (Traces traces = traces("1")) {
            Routes.Delegate<byte[]> traced = traces.around("train", (request, call) -> {
                throw new BadInput("private words");
            });

            assertThatThrownBy(() -> traced.handle(new byte[0], null)).isInstanceOf(BadInput.class);
        }

        assertThat(String.join("", received)).contains("train", "BadInput").doesNotContain("private words");
    }

    @Test
    void endpointThatIsNoAddressIsRefusedByName() {
        assertThatThrownBy(
                        () -> new Traces(Settings.of(Map.of("traces-endpoint", "collector:4318")), Service.SCORER, "a"))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("ASSAY_TRACES_ENDPOINT");
    }

    private void relay(String traceparent, String ratio) {
        ConsumerRecord<byte[], byte[]> record =
                new ConsumerRecord<>("assay.documents", 0, 7, null, "private words".getBytes(UTF_8));
        record.headers().add("traceparent", traceparent.getBytes(UTF_8));
        try (Traces traces = traces(ratio)) {
            assertThat(traces.around(new Copy()).start(record).join()).hasSize(1);
        }
    }

    private Traces traces(String ratio) {
        String endpoint = "http://127.0.0.1:" + collector.getAddress().getPort();
        return new Traces(
                Settings.of(Map.of("traces-endpoint", endpoint, "traces-ratio", ratio)), Service.SCORER, "scorer-0");
    }

    private static String bytes(String hex) {
        return new String(HexFormat.of().parseHex(hex), ISO_8859_1);
    }

    private static final class Copy implements Relay.Step {
        @Override
        public CompletableFuture<List<Relay.Output>> start(ConsumerRecord<byte[], byte[]> record) {
            return CompletableFuture.completedFuture(List.of(new Relay.Output(Topic.SCORED, record.value())));
        }

        @Override
        public int window() {
            return 1;
        }
    }
}
