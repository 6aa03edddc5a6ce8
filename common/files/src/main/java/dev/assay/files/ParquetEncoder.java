package dev.assay.files;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Writes one Parquet file, with zstd and page checksums. */
final class ParquetEncoder implements Encoder {
    /** Of JSON taken in, which bounds the memory that a row group needs here and in its readers. */
    private static final int GROUP_BYTES = 64 << 20;

    private static final int STATISTICS_BYTES = 64;
    private static final ParquetProperties PROPERTIES = ParquetProperties.builder()
            .withMinRowCountForPageSizeCheck(1)
            .withMaxRowCountForPageSizeCheck(100)
            .build();

    private final MessageType schema;
    private final Map<String, String> metadata;
    private final ParquetFileWriter file;
    private @Nullable RowGroup group;

    ParquetEncoder(Path path, MessageType schema, Map<String, String> metadata) throws IOException {
        this.schema = schema;
        this.metadata = metadata;
        file = new ParquetFileWriter(
                new LocalOutputFile(path),
                schema,
                ParquetFileWriter.Mode.OVERWRITE,
                GROUP_BYTES,
                0,
                STATISTICS_BYTES,
                STATISTICS_BYTES,
                true);
        file.start();
    }

    @Override
    public void write(byte[] json) throws IOException {
        if (group == null) {
            group = new RowGroup();
        }
        group.add(json);
        if (group.bytes >= GROUP_BYTES) {
            group.flush();
            group = null;
        }
    }

    @Override
    public void finish() throws IOException {
        if (group != null) {
            group.flush();
        }
        file.end(metadata);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private final class RowGroup {
        private final ColumnChunkPageWriteStore pages = new ColumnChunkPageWriteStore(
                new ZstdPages(), schema, PROPERTIES.getAllocator(), STATISTICS_BYTES, true);
        private final ColumnWriteStore columns = PROPERTIES.newColumnWriteStore(schema, pages, pages);
        private final RecordConsumer out =
                new ColumnIOFactory().getColumnIO(schema).getRecordWriter(columns);
        private long rows;
        private long bytes;

        void add(byte[] json) throws IOException {
            out.startMessage();
            ParquetGroup.of(schema, Values.parseRow(json)).writeFields(out);
            out.endMessage();
            rows++;
            bytes += json.length;
        }

        void flush() throws IOException {
            try (pages;
                    columns) {
                out.flush();
                file.startBlock(rows);
                columns.flush();
                pages.flushToFileWriter(file);
                file.endBlock();
            }
        }
    }

    private static final class ZstdPages implements BytesInputCompressor {
        @Override
        public BytesInput compress(BytesInput page) throws IOException {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream((int) page.size());
            page.writeAllTo(bytes);
            return BytesInput.from(Zstd.compress(bytes.toByteArray()));
        }

        @Override
        public CompressionCodecName getCodecName() {
            return CompressionCodecName.ZSTD;
        }

        @Override
        public void release() {}
    }
}
