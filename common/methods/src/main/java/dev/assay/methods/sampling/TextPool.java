package dev.assay.methods.sampling;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.TreeMap;

/**
 * A uniform sample of a corpus's distinct texts, taken in one pass: those with the smallest hashes. The texts wait in a
 * temporary file, so memory depends only on the capacity.
 */
public final class TextPool implements Closeable {
    private record Entry(long offset, int bytes, PairDraw.Candidate candidate) {}

    private final int capacity;
    private final long seed;
    private final FileChannel file;
    private final TreeMap<Long, Entry> entries = new TreeMap<>();
    private List<Entry> listed = List.of();

    public TextPool(int capacity, long seed, Path folder) throws IOException {
        this.capacity = capacity;
        this.seed = seed;
        this.file = FileChannel.open(
                Files.createTempFile(folder, ".assay-pool", ""),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    /** A text that occurs in several groups counts once in each. */
    public void offer(String text, String group) throws IOException {
        long groupHash = Gumbel.hash(seed, group);
        long hash = Gumbel.hash(groupHash, text);
        if ((entries.size() == capacity && hash > entries.lastKey()) || entries.containsKey(hash)) {
            return;
        }
        ByteBuffer bytes = ByteBuffer.wrap(text.getBytes(UTF_8));
        entries.put(
                hash, new Entry(file.position(), bytes.remaining(), new PairDraw.Candidate(text.length(), groupHash)));
        while (bytes.hasRemaining()) {
            file.write(bytes);
        }
        if (entries.size() > capacity) {
            entries.pollLastEntry();
        }
    }

    /** The sample, in an order that does not depend on the order of the offers. */
    public List<PairDraw.Candidate> candidates() {
        listed = List.copyOf(entries.values());
        return listed.stream().map(Entry::candidate).toList();
    }

    /** The text at a place in the last list of {@link #candidates}. */
    public String text(int place) {
        Entry entry = listed.get(place);
        ByteBuffer bytes = ByteBuffer.allocate(entry.bytes());
        try {
            while (bytes.hasRemaining()) {
                if (file.read(bytes, entry.offset() + bytes.position()) < 0) {
                    throw new EOFException("The temporary file of sampled texts was cut short.");
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new String(bytes.array(), UTF_8);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
