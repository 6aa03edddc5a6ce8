package dev.assay.sampler.stream;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/**
 * Holds the best rows of each window and domain, as many as fill the budget with the crossing one, and releases them
 * when the clock ends the window. Candidates are stored by window, domain and priority, so the worst comes first.
 */
final class BudgetKeeper extends ContextualProcessor<Long, byte[], byte[], byte[]> {
    static final String CANDIDATES = "candidates";
    static final String BUDGETS = "budgets";

    /** In one window and partition. Further domains share one budget, which bounds the state. */
    static final int MOST_DOMAINS = 10_000;

    private static final long SHARED_DOMAIN = 0;
    private static final int GROUP_BYTES = 2 * Long.BYTES;
    private static final int KEY_BYTES = 4 * Long.BYTES;

    /** A large window leaves in several transactions, none of which can time out. */
    private static final int RELEASED_BYTES_A_TURN = 8 << 20;

    private final long budget;
    private final long windowMillis;

    BudgetKeeper(long budget, Duration window) {
        this.budget = budget;
        windowMillis = window.toMillis();
    }

    @Override
    public void init(ProcessorContext<byte[], byte[]> context) {
        super.init(context);
        context.schedule(Duration.ofMillis(250), PunctuationType.WALL_CLOCK_TIME, this::release);
    }

    @Override
    public void process(Record<Long, byte[]> record) {
        Weighed.Candidate candidate = Weighed.Candidate.read(record.value());
        long end = (context().currentSystemTimeMs() / windowMillis + 1) * windowMillis;
        Bytes group = group(end, candidate.domain());
        Bytes key = Bytes.wrap(ByteBuffer.allocate(KEY_BYTES)
                .put(group.get())
                .putLong(sortable(candidate.priority()))
                .putLong(candidate.position())
                .array());

        // A group's entry is its tokens held, then the key of its worst candidate.
        byte[] entry = store(BUDGETS).get(group);
        long held = entry == null ? 0 : ByteBuffer.wrap(entry).getLong();
        Bytes worst = entry == null ? key : Bytes.wrap(Arrays.copyOfRange(entry, Long.BYTES, entry.length));
        if (key.compareTo(worst) < 0) {
            if (held >= budget) {
                return;
            }
            worst = key;
        }
        store(CANDIDATES).put(key, record.value());
        held += candidate.tokens();
        if (held > budget) {
            try (KeyValueIterator<Bytes, byte[]> worstFirst = store(CANDIDATES).range(worst, null)) {
                while (worstFirst.hasNext()) {
                    KeyValue<Bytes, byte[]> next = worstFirst.next();
                    long tokens = Weighed.Candidate.read(next.value).tokens();
                    worst = next.key;
                    if (held - tokens < budget) {
                        break;
                    }
                    held -= tokens;
                    store(CANDIDATES).put(next.key, null);
                }
            }
        }
        store(BUDGETS)
                .put(
                        group,
                        ByteBuffer.allocate(Long.BYTES + KEY_BYTES)
                                .putLong(held)
                                .put(worst.get())
                                .array());
    }

    /** The key of a domain's budget. A window's own key counts its domains. */
    private Bytes group(long end, long domain) {
        Bytes group = Bytes.wrap(
                ByteBuffer.allocate(GROUP_BYTES).putLong(end).putLong(domain).array());
        if (domain == SHARED_DOMAIN || store(BUDGETS).get(group) != null) {
            return group;
        }
        byte[] counted = store(BUDGETS).get(number(end));
        long domains = counted == null ? 0 : ByteBuffer.wrap(counted).getLong();
        if (domains >= MOST_DOMAINS) {
            return group(end, SHARED_DOMAIN);
        }
        store(BUDGETS).put(number(end), number(domains + 1).get());
        return group;
    }

    private void release(long now) {
        // Longer keys sort after the bare number, so this bound takes in every window that has ended.
        Bytes bound = number(now + 1);
        List<Bytes> ended = new ArrayList<>();
        try (KeyValueIterator<Bytes, byte[]> budgets = store(BUDGETS).range(null, bound)) {
            budgets.forEachRemaining(next -> ended.add(next.key));
        }
        ended.remove(bound);
        // The budgets are in memory; a look into the candidates would wade through every eviction's tombstone.
        if (ended.isEmpty()) {
            return;
        }
        long released = 0;
        try (KeyValueIterator<Bytes, byte[]> closed = store(CANDIDATES).range(null, bound)) {
            while (closed.hasNext()) {
                if (released > RELEASED_BYTES_A_TURN) {
                    return;
                }
                KeyValue<Bytes, byte[]> next = closed.next();
                Weighed.Candidate candidate = Weighed.Candidate.read(next.value);
                context().forward(new Record<>(candidate.key(), candidate.row(), now, candidate.headers()));
                store(CANDIDATES).put(next.key, null);
                released += next.value.length;
            }
        }
        ended.forEach(key -> store(BUDGETS).put(key, null));
    }

    private KeyValueStore<Bytes, byte[]> store(String name) {
        return context().getStateStore(name);
    }

    private static Bytes number(long value) {
        return Bytes.wrap(ByteBuffer.allocate(Long.BYTES).putLong(value).array());
    }

    /** Bits whose unsigned order is the number's. */
    private static long sortable(double value) {
        long bits = Double.doubleToLongBits(value);
        return bits ^ ((bits >> 63) | Long.MIN_VALUE);
    }
}
