package dev.assay.files;

import java.io.Closeable;
import java.io.IOException;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Reads one file of one format. */
interface RowReader extends Closeable {
    /**
     * The next row, or null at the end.
     *
     * @throws BadRow if this row is lost but the next can be read
     * @throws Gap if bytes are lost but reading can go on
     * @throws IOException if the rest of the file is lost
     */
    @Nullable
    Row next() throws IOException;

    /** The line or number of the row last given or lost. */
    long line();

    /** The name of the format, for the user. */
    String format();

    /** Whether {@link #next} may be called again after a {@link Gap}. */
    default boolean survivesGaps() {
        return false;
    }

    /** The share of the file that is read, if the reader knows better than the count of bytes. */
    default OptionalDouble share() {
        return OptionalDouble.empty();
    }

    @Override
    default void close() throws IOException {}
}
