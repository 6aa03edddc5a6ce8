package dev.assay.files;

/** The sizes past which input is refused, so that memory stays bounded whatever a file holds. */
public final class Limits {
    /** A document's text, in UTF-8. */
    public static final int TEXT_BYTES = 8 << 20;

    /** One row as it stands in its file, after decompression. */
    public static final int ROW_BYTES = 32 << 20;

    public static final int NESTING = 200;

    /** The cells of a table's row, or the columns of a Parquet file. */
    static final int COLUMNS = 10_000;

    /** The characters of a number. */
    static final int DIGITS = 10_000;

    /** One Parquet page, which must be inflated whole. */
    static final int PAGE_BYTES = 512 << 20;

    /** How far a reader looks for the end of an oversized row before it gives up the file. */
    static final long ENDLESS_BYTES = 1L << 30;

    private Limits() {}
}
