package dev.assay.files;

import dev.assay.core.BadInput;
import java.util.function.Consumer;
import java.util.function.Function;

/** One row of input: a value, or the reason why there is none. */
public sealed interface Entry<T> {
    String file();

    long line();

    record Accepted<T>(T value, String file, long line) implements Entry<T> {}

    record Refused<T>(Rejection rejection) implements Entry<T> {
        @Override
        public String file() {
            return rejection.file();
        }

        @Override
        public long line() {
            return rejection.line();
        }
    }

    default void handle(Consumer<T> accepted, Consumer<Rejection> refused) {
        if (this instanceof Accepted<T> entry) {
            accepted.accept(entry.value());
        } else {
            refused.accept(((Refused<T>) this).rejection());
        }
    }

    /** The entry with another value. {@code convert} refuses it by throwing {@link BadRow}. */
    default <R> Entry<R> map(Function<T, R> convert) {
        if (!(this instanceof Accepted<T> entry)) {
            return new Refused<>(((Refused<T>) this).rejection());
        }
        try {
            return new Accepted<>(convert.apply(entry.value()), file(), line());
        } catch (BadRow e) {
            return new Refused<>(e.at(file(), line()));
        }
    }

    /** The value, for input in which one bad row stops the work. */
    default T orStop() {
        if (this instanceof Accepted<T> entry) {
            return entry.value();
        }
        throw new BadInput(((Refused<T>) this).rejection().sentence() + " Correct or remove that row.");
    }
}
