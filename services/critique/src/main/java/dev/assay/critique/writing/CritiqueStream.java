package dev.assay.critique.writing;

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
        StreamOptions options;
        Submission submission;
        try {
            row = Row.parse(Objects.requireNonNullElse(record.value(), new byte[0]));
            JsonNode tree = row.tree();
            options = StreamOptions.of(tree);
            submission = options.task().submission(RowFields.DEFAULT, tree);
        } catch (BadRow e) {
            return rejected(record, e.reason(), e.detail());
        } catch (BadInput e) {
            return rejected(record, "unusable request", Failure.describe(e));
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
                    ? rejected(record, setback.reason(), setback.detail())
                    : new Relay.Output(Topic.CRITIQUE_RESULTS, RowTask.completed(row, RowFields.DEFAULT, result).bytes());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CompletionException(e);
        }
    }

    private static Relay.Output rejected(ConsumerRecord<byte[], byte[]> record, String reason, String detail) {
        return Relay.rejection(record, reason, detail);
    }

    @Override
    public void close() {
        workers.shutdownNow();
    }
}
