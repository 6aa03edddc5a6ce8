package dev.assay.scorer.stream;

import dev.assay.core.Failure;
import dev.assay.core.Setting;
import dev.assay.core.Settings;
import dev.assay.files.BadRow;
import dev.assay.files.Document;
import dev.assay.files.DocumentFields;
import dev.assay.files.Row;
import dev.assay.messages.Outcome;
import dev.assay.messages.Topic;
import dev.assay.messages.scoring.Score;
import dev.assay.runtime.ModelRegistry;
import dev.assay.runtime.Rejections;
import dev.assay.runtime.Relay;
import dev.assay.runtime.Routes;
import dev.assay.runtime.Threads;
import dev.assay.scorer.engine.Engines;
import dev.assay.scorer.model.ScoredRow;
import dev.assay.scorer.model.ScoringModel;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Gives each record of the documents topic one outcome: a scored row or a rejection. */
public final class ScoringStream implements Relay.Step {
    private static final Setting TEXT_FIELD = new Setting(
            "text-field", "", "Field or path of a stream row's text. Default: text, content, contents or raw_content.");
    private static final Setting ID_FIELD =
            new Setting("id-field", "", "Field or path of a stream row's id. Default: id.");
    public static final List<Setting> SETTINGS = List.of(TEXT_FIELD, ID_FIELD, ModelPlaces.ALLOWED);

    /** Enough that the engine has work for as long as a commit takes. */
    private static final int LEAST_WINDOW = 32;

    /** Parsing takes as long as all of Kafka's work on a record, so it runs beside that. */
    private final ExecutorService reader = Executors.newSingleThreadExecutor(Threads.named("stream-reader"));

    private final ServingModel model;
    private final DocumentFields fields;
    private final RecentScores recent = new RecentScores(() -> TimeUnit.NANOSECONDS.toSeconds(System.nanoTime()));

    private ScoringStream(ServingModel model, DocumentFields fields) {
        this.model = model;
        this.fields = fields;
    }

    public static void define(Routes routes, Engines engines) {
        if (!routes.streaming()) {
            return;
        }
        Settings settings = routes.settings();
        ModelPlaces places = new ModelPlaces(settings, routes.store());
        ServingModel model = new ServingModel(
                new ModelRegistry(routes.cluster()),
                published -> ScoringModel.load(places.fetch(published.location(), published.checksum()), engines),
                routes.meters());
        ScoringStream stream = new ScoringStream(
                model,
                new DocumentFields(
                        settings.optional(TEXT_FIELD).orElse(""),
                        settings.optional(ID_FIELD).orElse("")));
        routes.closing(model);
        routes.closing(stream.reader::shutdownNow);
        routes.readyUnless("model", model::obstacle);
        routes.announce(model::facts);
        routes.announce(stream.recent::facts);
        routes.relay("scorer", Topic.DOCUMENTS, stream);
    }

    @Override
    public CompletableFuture<List<Relay.Output>> start(ConsumerRecord<byte[], byte[]> record) {
        return CompletableFuture.completedFuture(record).thenComposeAsync(this::score, reader);
    }

    private CompletableFuture<List<Relay.Output>> score(ConsumerRecord<byte[], byte[]> record) {
        Row row = Row.EMPTY;
        try {
            row = StreamRecords.row(record.value(), record.headers(), fields);
            Document document = fields.document(row);
            return model.score(document.text()).thenApply(outcome -> List.of(output(record, document, outcome)));
        } catch (BadRow refusal) {
            String id = row.text(fields.id().isEmpty() ? "id" : fields.id()).orElse(null);
            return CompletableFuture.completedFuture(List.of(
                    Rejections.of(record, StreamRecords.code(refusal), String.valueOf(refusal.getMessage()), id)));
        } catch (UncheckedIOException e) {
            // The parser's other complaints, such as bytes that look like UTF-32.
            return CompletableFuture.completedFuture(
                    List.of(Rejections.of(record, "not_valid_json", Failure.describe(e), null)));
        }
    }

    private Relay.Output output(ConsumerRecord<byte[], byte[]> record, Document document, Outcome<Score> outcome) {
        if (outcome instanceof Outcome.Rejected<Score> rejected) {
            return Rejections.of(record, "unscorable", rejected.reason(), document.id());
        }
        Score score = ((Outcome.Done<Score>) outcome).result();
        recent.add(score.z());
        return new Relay.Output(Topic.SCORED, ScoredRow.of(document, score).bytes());
    }

    @Override
    public int window() {
        return Math.max(LEAST_WINDOW, model.window());
    }

    @Override
    public boolean able() {
        return model.present();
    }
}
