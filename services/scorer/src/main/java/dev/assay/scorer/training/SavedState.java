package dev.assay.scorer.training;

import dev.assay.core.Failure;
import dev.assay.core.Json;
import dev.assay.core.Store;
import dev.assay.scorer.architecture.Weight;
import dev.assay.scorer.training.tensorflow.Network.Slot;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A training's checkpoints, in the store so that any replica can go on with it. There are three places for one: the
 * latest, the best, and one being written. The {@link Mark} is written last and says which is which, so a kill at any
 * moment leaves both whole, and the store does not grow with the steps.
 */
final class SavedState {
    private static final String SHELF = "checkpoints";
    private static final int PLACES = 3;
    private static final int VALUES_PER_PIECE = 1 << 22;

    private final Store store;
    private final String key;
    private List<Weight> written = List.of();

    /** Training has taken {@code step} steps, whose state lies at {@code latest}; the kept weights lie at {@code best}. */
    record Mark(int step, int latest, int best, History history) {
        int free() {
            return IntStream.range(0, PLACES)
                    .filter(place -> place != latest && place != best)
                    .findFirst()
                    .orElseThrow();
        }
    }

    /** {@code key} covers everything that decides the result, the version of this format included. */
    SavedState(Store store, String key) {
        this.store = store;
        this.key = key;
    }

    /** Where an earlier run that tuned these weights got to. */
    Optional<Mark> open(List<Weight> tuned) {
        written = tuned;
        return store.recall(SHELF, key).map(bytes -> Json.read(bytes, Mark.class));
    }

    void mark(Mark mark) {
        store.remember(SHELF, key, Json.bytes(mark));
    }

    void write(int place, Slot slot, Weight weight, float[] values) {
        for (int from = 0; from < values.length; from += VALUES_PER_PIECE) {
            int count = Math.min(VALUES_PER_PIECE, values.length - from);
            ByteBuffer piece = ByteBuffer.allocate(count * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
            piece.asFloatBuffer().put(values, from, count);
            store.remember(SHELF, name(place, slot, weight, from), piece.array());
        }
    }

    float[] read(int place, Slot slot, Weight weight) {
        float[] values = new float[Math.toIntExact(weight.size())];
        for (int from = 0; from < values.length; from += VALUES_PER_PIECE) {
            Optional<byte[]> piece = store.recall(SHELF, name(place, slot, weight, from));
            if (piece.isEmpty()) {
                store.forget(SHELF, key);
                throw new Failure("A checkpoint in " + store.location() + " has lost " + weight.name()
                        + ". Run the command again to start afresh.");
            }
            FloatBuffer stored =
                    ByteBuffer.wrap(piece.get()).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
            stored.get(values, from, stored.remaining());
        }
        return values;
    }

    /** Frees the store, once the model is in it. */
    void discard() {
        store.forget(SHELF, key);
        for (Weight weight : written) {
            for (int from = 0; from < weight.size(); from += VALUES_PER_PIECE) {
                for (int place = 0; place < PLACES; place++) {
                    for (Slot slot : Slot.values()) {
                        store.forget(SHELF, name(place, slot, weight, from));
                    }
                }
            }
        }
    }

    private String name(int place, Slot slot, Weight weight, int from) {
        return key + "/" + place + "/" + slot + "/" + weight.name() + "/" + from;
    }
}
