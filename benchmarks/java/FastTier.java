import dev.assay.core.Settings;
import dev.assay.files.Cursor;
import dev.assay.files.Document;
import dev.assay.files.DocumentFields;
import dev.assay.files.Inputs;
import dev.assay.scorer.engine.Engines;
import dev.assay.scorer.model.ScoringModel;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Times a fast tier on texts in memory, on one thread, after one pass to warm up: {@code FastTier MODEL CORPUS}. */
final class FastTier {
    private FastTier() {}

    public static void main(String[] arguments) {
        List<String> texts = new ArrayList<>();
        try (Inputs corpus = Inputs.of(Path.of(arguments[1]));
                Cursor<Document> documents = corpus.documents(DocumentFields.FOUND)) {
            documents.forEachRemaining(entry -> texts.add(entry.orStop().text()));
        }
        Engines engines = new Engines(Settings.of(Map.of("threads", "1")), new SimpleMeterRegistry());
        try (ScoringModel model = ScoringModel.load(Path.of(arguments[0]), engines)) {
            model.scoreAll(texts, false, false).join();
            long start = System.nanoTime();
            model.scoreAll(texts, false, false).join();
            System.out.println("{\"seconds\": " + (System.nanoTime() - start) / 1e9 + "}");
        }
    }
}
