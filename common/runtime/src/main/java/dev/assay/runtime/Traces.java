package dev.assay.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.core.Settings;
import dev.assay.messages.Service;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.propagation.TextMapGetter;
import io.opentelemetry.exporter.otlp.http.trace.OtlpHttpSpanExporter;
import io.opentelemetry.sdk.resources.Resource;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.BatchSpanProcessor;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * OpenTelemetry spans of one service's work. A span holds positions and the kind of a failure, never a user's text.
 * Spans leave through a bounded queue, so a slow collector loses some of them and delays no record.
 */
final class Traces implements AutoCloseable {
    private static final TextMapGetter<Headers> HEADERS = new TextMapGetter<>() {
        @Override
        public Iterable<String> keys(Headers headers) {
            return Arrays.stream(headers.toArray()).map(Header::key).toList();
        }

        @Override
        public @Nullable String get(@Nullable Headers headers, String key) {
            Header header = headers == null ? null : headers.lastHeader(key);
            return header == null || header.value() == null ? null : new String(header.value(), UTF_8);
        }
    };

    private final SdkTracerProvider provider;
    private final Tracer tracer;

    Traces(Settings settings, Service service, String instance) {
        double ratio = settings.number(ClusterSettings.TRACES_RATIO, 0, 1);
        provider = SdkTracerProvider.builder()
                .setResource(Resource.builder()
                        .put("service.name", "assay-" + service.id())
                        .put("service.instance.id", instance)
                        .build())
                .setSampler(Sampler.parentBased(Sampler.traceIdRatioBased(ratio)))
                .addSpanProcessor(BatchSpanProcessor.builder(exporter(settings)).build())
                .build();
        tracer = provider.get("dev.assay");
    }

    private static OtlpHttpSpanExporter exporter(Settings settings) {
        String address = settings.text(ClusterSettings.TRACES_ENDPOINT).replaceFirst("(/v1/traces)?/*$", "");
        try {
            return OtlpHttpSpanExporter.builder()
                    .setEndpoint(address + "/v1/traces")
                    .build();
        } catch (IllegalArgumentException e) {
            throw Settings.wrong(ClusterSettings.TRACES_ENDPOINT, "must be an address such as http://localhost:4318");
        }
    }

    /** One span for each record, from its start to its outputs, inside the trace that its headers name. */
    Relay.Step around(Relay.Step step) {
        return new Relay.Step() {
            @Override
            public CompletableFuture<List<Relay.Output>> start(ConsumerRecord<byte[], byte[]> record) {
                Span span = consuming(record);
                CompletableFuture<List<Relay.Output>> work = step.start(record);
                // The step's own future is returned, so that cancelling it still reaches the step.
                var unused = work.whenComplete((outputs, error) -> {
                    if (error != null) {
                        failed(span, error);
                    } else {
                        outputs.forEach(output -> span.setAttribute(
                                "assay.outcome", output.topic().name().toLowerCase(Locale.ROOT)));
                    }
                    span.end();
                });
                return work;
            }

            @Override
            public int window() {
                return step.window();
            }

            @Override
            public boolean able() {
                return step.able();
            }
        };
    }

    /** One span for each request of a file job. */
    Routes.Delegate<byte[]> around(String operation, Routes.Delegate<byte[]> handler) {
        return (request, call) -> {
            Span span =
                    tracer.spanBuilder(operation).setSpanKind(SpanKind.CONSUMER).startSpan();
            try {
                handler.handle(request, call);
            } catch (RuntimeException | InterruptedException e) {
                failed(span, e);
                throw e;
            } finally {
                span.end();
            }
        };
    }

    private Span consuming(ConsumerRecord<byte[], byte[]> record) {
        return tracer.spanBuilder("process " + record.topic())
                .setParent(W3CTraceContextPropagator.getInstance().extract(Context.root(), record.headers(), HEADERS))
                .setSpanKind(SpanKind.CONSUMER)
                .setAttribute("messaging.system", "kafka")
                .setAttribute("messaging.destination.name", record.topic())
                .setAttribute("messaging.destination.partition.id", Integer.toString(record.partition()))
                .setAttribute("messaging.kafka.offset", record.offset())
                .startSpan();
    }

    private static void failed(Span span, Throwable error) {
        span.setStatus(StatusCode.ERROR)
                .setAttribute("error.type", error.getClass().getName());
    }

    @Override
    public void close() {
        provider.shutdown().join(3, TimeUnit.SECONDS);
    }
}
