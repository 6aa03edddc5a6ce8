package dev.assay.messages;

import dev.assay.core.BadInput;
import dev.assay.core.Progress;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs jobs on the services. Safe for several threads; each call is a job of its own. */
public interface Jobs {
    /**
     * Sends a request for each item, with at most {@code window} unanswered, and hands over each item with its outcome:
     * exactly once, in the items' order, on the calling thread. An item whose request is null is not sent, and gets
     * its turn as {@code Rejected("")}; that keeps rows that were refused locally in their place.
     *
     * @throws dev.assay.core.Failure if a handler failed or the service is not running
     * @throws BadInput if a handler found the job's input unusable
     */
    <T, Q, R> void each(
            Operation<Q, R> operation,
            Iterator<T> items,
            Function<T, @Nullable Q> request,
            int window,
            Progress progress,
            BiConsumer<T, Outcome<R>> outcomes);

    /** A job of one request, such as a training run. A rejection is a {@link BadInput}. */
    default <Q, R> R call(Operation<Q, R> operation, Q request, Progress progress) {
        List<R> results = new ArrayList<>(1);
        each(operation, List.of(request).iterator(), item -> item, 1, progress, (item, outcome) -> {
            if (outcome instanceof Outcome.Rejected<R> rejected) {
                throw new BadInput(rejected.reason());
            }
            results.add(((Outcome.Done<R>) outcome).result());
        });
        return results.get(0);
    }
}
