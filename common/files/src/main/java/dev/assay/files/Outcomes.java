package dev.assay.files;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.schema.MessageType;

/**
 * All that a writer was given, in its work folder.
 *
 * @param schemas the types of the Parquet files that the rows came from
 */
record Outcomes(WorkFolder work, Journal rows, Journal rejections, Set<String> schemas) {
    static final String PARTS = "part-*";

    Path part(int number) {
        return work.file("part-" + number);
    }

    /** Writes the rows as at least one file. */
    List<Path> encode(OutputFormat format, long rowsInFile) throws IOException {
        Encoder.Factory encoders = format == OutputFormat.PARQUET ? parquet() : format::lines;
        List<Path> files = new ArrayList<>();
        try (Journal.Lines lines = rows.lines()) {
            do {
                Path file = part(files.size());
                try (Encoder out = encoders.open(file)) {
                    for (long i = 0; i < rowsInFile && lines.hasNext(); i++) {
                        out.write(lines.next());
                    }
                    out.finish();
                }
                files.add(file);
            } while (lines.hasNext());
        }
        return files;
    }

    /** Every row is seen first, so that a late field or a larger number has its place, and all shards agree. */
    private Encoder.Factory parquet() throws IOException {
        List<ParquetFooter> inputs = new ArrayList<>();
        for (String types : schemas) {
            inputs.add(ParquetFooter.ofTypes(types));
        }
        ParquetColumns columns = new ParquetColumns(inputs);
        try (Journal.Lines lines = rows.lines()) {
            while (lines.hasNext()) {
                columns.add(Values.parseRow(lines.next()));
            }
        }
        MessageType schema = columns.schema();
        Map<String, String> metadata = inputs.isEmpty() ? Map.of() : ArrowSchema.metadata(inputs.get(0), schema);
        return file -> new ParquetEncoder(file, schema, metadata);
    }
}
