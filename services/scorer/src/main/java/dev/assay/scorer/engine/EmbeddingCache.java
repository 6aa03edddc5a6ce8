package dev.assay.scorer.engine;

import dev.assay.core.Sha256;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * Embeddings on disk, a small file each, so that processes share them without locks. All encoders share 256 folders of
 * bounded size, from which the oldest files go first. A file that is damaged or cannot be written is only a miss.
 */
final class EmbeddingCache {
    private static final int FOLDERS = 256;
    private static final int BLOCK = 4096;
    private static final int HEADER = 25;
    private static final int WRITES_BETWEEN_TRIMS = 32;

    private final Path root;
    private final String encoder;
    private final long folderBytes;
    private final AtomicIntegerArray writes = new AtomicIntegerArray(FOLDERS);

    /** {@code encoder} names everything but the text that decides an embedding. */
    EmbeddingCache(Path cache, String encoder, long bytes) {
        this.root = cache.resolve("embeddings-1");
        this.encoder = encoder;
        this.folderBytes = bytes / FOLDERS;
    }

    CompletableFuture<Embedding> through(String text, Function<String, CompletableFuture<Embedding>> compute) {
        if (folderBytes == 0) {
            return compute.apply(text);
        }
        String key = Sha256.of(encoder + Sha256.of(text));
        Path file = root.resolve(key.substring(0, 2)).resolve(key.substring(2, 34));
        return read(file)
                .map(CompletableFuture::completedFuture)
                .orElseGet(() -> compute.apply(text).thenApply(embedding -> {
                    write(file, embedding, Integer.parseInt(key, 0, 2, 16));
                    return embedding;
                }));
    }

    private static Optional<Embedding> read(Path file) {
        try {
            ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
            if (bytes.remaining() < HEADER || bytes.getLong() != checksum(bytes.array())) {
                return Optional.empty();
            }
            float[] values = new float[(bytes.capacity() - HEADER) / Float.BYTES];
            Embedding embedding =
                    new Embedding(values, bytes.getInt(), bytes.getLong(), bytes.get() == 1, bytes.getInt());
            bytes.asFloatBuffer().get(values);
            return Optional.of(embedding);
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private void write(Path file, Embedding embedding, int folder) {
        ByteBuffer bytes = ByteBuffer.allocate(HEADER + embedding.values().length * Float.BYTES);
        bytes.position(Long.BYTES).putInt(embedding.tokens()).putLong(embedding.totalTokens());
        bytes.put((byte) (embedding.truncated() ? 1 : 0)).putInt(embedding.chunks());
        bytes.asFloatBuffer().put(embedding.values());
        bytes.putLong(0, checksum(bytes.array()));
        try {
            Files.createDirectories(file.resolveSibling(""));
            Files.write(file, bytes.array());
            if (writes.getAndIncrement(folder) % Math.min(WRITES_BETWEEN_TRIMS, 1 + folderBytes / BLOCK / 8) == 0) {
                trim(file.resolveSibling(""));
            }
        } catch (IOException e) {
            System.getLogger(EmbeddingCache.class.getName()).log(System.Logger.Level.DEBUG, "Not cached", e);
        }
    }

    private void trim(Path folder) throws IOException {
        record Kept(File file, long modified) {}
        List<Kept> files;
        try (Stream<Path> listing = Files.list(folder)) {
            files = listing.map(path -> new Kept(path.toFile(), path.toFile().lastModified()))
                    .sorted(Comparator.comparingLong(Kept::modified).reversed())
                    .toList();
        }
        long used = 0;
        for (Kept kept : files) {
            used += (kept.file().length() + BLOCK - 1) / BLOCK * BLOCK;
            if (used > folderBytes) {
                Files.deleteIfExists(kept.file().toPath());
            }
        }
    }

    private static long checksum(byte[] entry) {
        CRC32 crc = new CRC32();
        crc.update(entry, Long.BYTES, entry.length - Long.BYTES);
        return crc.getValue();
    }
}
