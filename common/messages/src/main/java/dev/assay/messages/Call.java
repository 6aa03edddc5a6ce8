package dev.assay.messages;

import dev.assay.core.Progress;

/** The request that a handler is working on. */
public interface Call {
    /** {@code <job>/<row>}: the key of every record about this request. */
    String key();

    /** Shown by the command that runs the job. */
    Progress progress();

    /** Sends a value as JSON under {@link #key()}. It is stored before the request counts as handled. */
    void publish(Topic topic, Object value);
}
