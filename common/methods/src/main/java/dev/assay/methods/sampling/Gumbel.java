package dev.assay.methods.sampling;

/**
 * Keys for sampling without replacement. Taking documents by falling key draws each next one with a probability
 * proportional to {@code exp(z / temperature)}. The hashes are part of the format: a seed gives the same rows for ever.
 */
public final class Gumbel {
    private Gumbel() {}

    /** At temperature 0 the key is {@code z} itself; at an infinite one it is noise alone. */
    public static double key(double z, double temperature, long seed, String identity) {
        return key(z, temperature, hash(seed, identity));
    }

    public static double key(double z, double temperature, long hash) {
        return temperature == 0 ? z : z / temperature - StrictMath.log(-StrictMath.log(uniform(hash)));
    }

    /** Strictly between 0 and 1. */
    public static double uniform(long hash) {
        return ((double) (hash >>> 12) + 0.5) * 0x1.0p-52;
    }

    /** 64 well-mixed bits of a seed and whatever identifies a document. */
    public static long hash(long seed, String identity) {
        long hash = mix(seed + 0x9E3779B97F4A7C15L);
        for (int at = 0; at < identity.length(); at++) {
            hash = (hash ^ identity.charAt(at)) * 0x9FB21C651E98DF25L;
            hash ^= hash >>> 29;
        }
        return mix(hash + identity.length());
    }

    /** SplitMix64's finaliser. */
    public static long mix(long bits) {
        long mixed = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }
}
