package dev.assay.core;

import java.nio.file.Path;
import java.util.Optional;

/**
 * Holds what is too large for a topic. Content is addressed by its SHA-256, so messages carry only digests. A write is
 * whole or absent, and safe beside other processes. Asking for a digest that is not there is a {@link Failure}.
 */
public interface Store {
    /** A folder's absolute path, or an {@code s3://} address. */
    String location();

    String put(byte[] content);

    String putFile(Path file);

    /** Stores every file under a folder. The digest depends on their names and contents alone. */
    String putFolder(Path folder);

    /** Whether a file or folder with this digest is stored. */
    boolean has(String digest);

    byte[] get(String digest);

    /** A local file with this content. It must not be changed. */
    Path file(String digest);

    /** A local folder with what {@link #putFolder} stored. It must not be changed. */
    Path folder(String digest);

    /**
     * Durably keeps a value under a name instead of a digest, replacing an earlier one: an LLM's reply under the hash
     * of its request, or a task's last checkpoint. {@code shelf} is a lower-case word; {@code key} is any text.
     */
    void remember(String shelf, String key, byte[] value);

    Optional<byte[]> recall(String shelf, String key);

    void forget(String shelf, String key);
}
