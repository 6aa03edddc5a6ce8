package dev.assay.console.live;

import dev.assay.runtime.StreamStatus;
import java.nio.file.Path;
import java.util.Optional;

/** The stream's state and its model. */
public interface LiveStream {
    StreamStatus status();

    /** The documents that the scorers have yet to read. */
    long lag(StreamStatus status);

    /** The digest in the store of the model that is published, if one is. */
    Optional<String> model();

    /** Publishes a model folder, and returns its digest. */
    String publish(Path model);
}
