import dev.assay.files.Cursor;
import dev.assay.files.Document;
import dev.assay.files.DocumentFields;
import dev.assay.files.Inputs;
import java.nio.file.Path;

/** Reads a corpus once, from a cold start, and prints its documents and the seconds: {@code ReadSpeed CORPUS}. */
final class ReadSpeed {
    private ReadSpeed() {}

    public static void main(String[] arguments) {
        long start = System.nanoTime();
        long count = 0;
        try (Inputs corpus = Inputs.of(Path.of(arguments[0]));
                Cursor<Document> documents = corpus.documents(DocumentFields.FOUND)) {
            while (documents.hasNext()) {
                count += documents.next().orStop().text().isEmpty() ? 0 : 1;
            }
        }
        System.out.println(count + " " + (System.nanoTime() - start) / 1e9);
    }
}
