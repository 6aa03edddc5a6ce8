package dev.assay.methods.sampling;

import dev.assay.core.Failure;
import java.nio.ByteBuffer;

/**
 * Keeps a fraction of an endless stream, deciding each document as it comes. A key is ranked among the last {@value
 * #WINDOW}; a running debt of documents owed nudges the cut, and is never let past a small bound. So the fraction holds
 * however the keys drift, in constant space and with {@value #WINDOW} comparisons a document.
 */
public final class RunningFraction {
    public static final int WINDOW = 256;

    private static final byte VERSION = 1;

    /** The debt's bound while few documents have been seen, as a share of them. */
    private static final double EARLY_ERROR = 0.01;

    private final float[] keys = new float[WINDOW];
    private long seen;
    private double debt;

    /** {@code chance} is uniform from 0 to 1, and places the key among equal ones. */
    public boolean keep(double key, double fraction, double chance) {
        int held = (int) Math.min(seen, WINDOW);
        int above = 0;
        int equal = 0;
        for (int i = 0; i < held; i++) {
            above += keys[i] > (float) key ? 1 : 0;
            equal += keys[i] == (float) key ? 1 : 0;
        }
        double rank = (above + chance * (equal + 1)) / (held + 1);
        keys[(int) (seen++ % WINDOW)] = (float) key;

        // Wide enough for the luck of a steady stream, so that it binds only under drift.
        double bound = 1 + Math.min(EARLY_ERROR * seen, 1 + 24 * Math.sqrt(fraction * (1 - fraction)));
        boolean wanted = rank < fraction + debt / WINDOW;
        debt += fraction;
        boolean kept = fraction >= 1 || debt > bound || (wanted && debt - 1 >= -bound);
        debt -= kept ? 1 : 0;
        return kept;
    }

    public byte[] bytes() {
        ByteBuffer bytes = ByteBuffer.allocate(1 + 2 * Long.BYTES + WINDOW * Float.BYTES);
        bytes.put(VERSION).putLong(seen).putDouble(debt).asFloatBuffer().put(keys);
        return bytes.array();
    }

    public static RunningFraction read(byte[] stored) {
        ByteBuffer bytes = ByteBuffer.wrap(stored);
        if (bytes.get() != VERSION) {
            throw new Failure("The sampler's state was written by a newer release. Upgrade this replica.");
        }
        RunningFraction state = new RunningFraction();
        state.seen = bytes.getLong();
        state.debt = bytes.getDouble();
        bytes.asFloatBuffer().get(state.keys);
        return state;
    }
}
