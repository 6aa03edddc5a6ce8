package dev.assay.messages;

/**
 * Answers requests, many at once and outside any poll loop, so it may block for hours. After a crash it sees a request
 * again, so slow work checkpoints in the store. A thrown {@code BadInput} or {@code Failure} stops the whole job, and
 * reaches the command as the same exception.
 */
@FunctionalInterface
public interface Handler<Q, R> {
    Outcome<R> handle(Q request, Call call) throws InterruptedException;
}
