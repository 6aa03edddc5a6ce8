package dev.assay.files;

/** Takes one outcome for each input. Nothing appears under a final name before {@link #finish}. Not thread-safe. */
public interface RowWriter extends AutoCloseable {
    void write(Row row);

    void reject(Rejection rejection);

    long written();

    long rejected();

    /** Puts the output and the rejections in place, the output last. */
    void finish();

    /** Without {@link #finish}, leaves any earlier output as it was. */
    @Override
    void close();
}
