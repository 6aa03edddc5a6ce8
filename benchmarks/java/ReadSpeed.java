import dev.assay.files.Cursor;
import dev.assay.files.Document;
import dev.assay.files.DocumentFields;
import dev.assay.files.Inputs;
import java.nio.file.Path;

/** Reads a corpus once, from a cold start, and prints its documents and CPU seconds: {@code ReadSpeed CORPUS}. */
final class ReadSpeed {
    private ReadSpeed() {}

    public static void main(String[] arguments) {
        long start = cpuMillis();
        long count = 0;
        try (Inputs corpus = Inputs.of(Path.of(arguments[0]));
                Cursor<Document> documents = corpus.documents(DocumentFields.FOUND)) {
            while (documents.hasNext()) {
                count += documents.next().orStop().text().isEmpty() ? 0 : 1;
            }
        }
        System.out.println(count + " " + (cpuMillis() - start) / 1e3);
    }

    /** Of every thread, the compiler's and the collector's too. */
    private static long cpuMillis() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
    }
}
