package dev.assay.critique.writing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.core.BadInput;
import dev.assay.files.BadRow;
import dev.assay.files.Row;
import dev.assay.llm.LlmChoice;
import dev.assay.messages.Topic;
import dev.assay.messages.critique.Critiques;
import dev.assay.methods.critique.RowFields;
import dev.assay.methods.critique.Setback;
import dev.assay.methods.critique.Submission;
import dev.assay.runtime.Rejections;
import dev.assay.runtime.Relay;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Answers each record of the requests' topic with a result or a rejection, using the service's own LLM. */
final class CritiqueStream implements Relay.Step, AutoCloseable {
    private final Critiquing critiquing;
    private final LlmChoice judge;
    private final LlmChoice writer;
    private final boolean configured;
    private final int rows;
    private final ThreadPoolExecutor workers;

    CritiqueStream(Critiquing critiquing, LlmChoice judge, LlmChoice writer, boolean configured, int rows) {
        this.critiquing = critiquing;
        this.judge = judge;
        this.writer = writer;
        this.configured = configured;
        this.rows = rows;
        // The relay's window bounds this queue.
        workers = new ThreadPoolExecutor(rows, rows, 30, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
        workers.allowCoreThreadTimeOut(true);
    }

    @Override
    public CompletableFuture<List<Relay.Output>> start(ConsumerRecord<byte[], byte[]> record) {
        return CompletableFuture.supplyAsync(() -> List.of(answer(record)), workers);
    }

    @Override
    public int window() {
        return 4 * rows;
    }

    /** Without an LLM the requests wait on their topic, rather than being rejected for a fault that is not theirs. */
    @Override
    public boolean able() {
        return configured;
    }

    private Relay.Output answer(ConsumerRecord<byte[], byte[]> record) {
        Row row;
        try {
            row = Row.parse(Objects.requireNonNullElse(record.value(), new byte[0]));
        } catch (BadRow e) {
            return rejected(record, Row.EMPTY, "malformed", "The value is not a JSON object: " + e.getMessage());
        }
        StreamOptions options;
        Submission submission;
        try {
            JsonNode tree = row.tree();
            options = StreamOptions.of(tree);
            submission = options.task().submission(RowFields.DEFAULT, tree);
        } catch (BadInput | BadRow e) {
            return rejected(record, row, "bad_request", "The request cannot be used: " + e.getMessage());
        }
        try {
            Critiques.Result result = critiquing.answer(
                    options.task(),
                    new Critiques.Request(
                            Critiques.VERSION,
                            options.useReference() ? submission : submission.withoutReference(),
                            options.brief(),
                            judge,
                            writer));
            Setback.Cause setback = result.setback();
            return setback != null
                    ? rejected(
                            record,
                            row,
                            "no_critique",
                            "No critique: " + setback.reason() + " (" + setback.detail() + ")")
                    : new Relay.Output(
                            Topic.CRITIQUE_RESULTS,
                            RowTask.completed(row, RowFields.DEFAULT, result).bytes());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CompletionException(e);
        }
    }

    private static Relay.Output rejected(ConsumerRecord<byte[], byte[]> record, Row row, String code, String reason) {
        return Rejections.of(record, code, reason, row.text("id").orElse(null));
    }

    @Override
    public void close() {
        workers.shutdownNow();
    }
}
