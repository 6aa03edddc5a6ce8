package dev.assay.methods.critique;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Two responses compared in both orders. Everything is in the row's own numbering.
 *
 * @param forward the verdict with the responses as given; null where no sample was readable
 * @param backward the verdict with the responses exchanged
 * @param votes how many samples of both orders chose the first, the second and a tie
 */
public record Comparison(
        @Nullable Preference forward, @Nullable Preference backward, String critique, List<Integer> votes) {
    /** Each list is numbered as its judge saw the responses. There must be a sample in one of them. */
    public static Comparison of(List<Reading.Read<Preference>> given, List<Reading.Read<Preference>> exchanged) {
        List<Reading.Read<Preference>> restored = exchanged.stream()
                .map(sample -> new Reading.Read<>(
                        sample.value().swapped(), Sides.swap(sample.critique()), Sides.swap(sample.argument())))
                .toList();
        List<Reading.Read<Preference>> all =
                Stream.concat(given.stream(), restored.stream()).toList();
        Preference forward = majority(given);
        Preference backward = majority(restored);
        Preference verdict = verdict(forward, backward);
        String critique = all.stream()
                .filter(sample -> sample.value() == verdict)
                .findFirst()
                .orElse(all.get(0))
                .critique();
        return new Comparison(
                forward,
                backward,
                critique,
                Stream.of(Preference.values()).map(side -> count(all, side)).toList());
    }

    /** A preference that changes with the order is a tie; with an unreadable order there is no verdict. */
    public static @Nullable Preference verdict(@Nullable Preference forward, @Nullable Preference backward) {
        if (forward == null || backward == null) {
            return null;
        }
        return forward == backward ? forward : Preference.TIE;
    }

    private static @Nullable Preference majority(List<Reading.Read<Preference>> samples) {
        if (samples.isEmpty()) {
            return null;
        }
        int first = count(samples, Preference.FIRST);
        int second = count(samples, Preference.SECOND);
        if (first == second || Math.max(first, second) <= count(samples, Preference.TIE)) {
            return Preference.TIE;
        }
        return first > second ? Preference.FIRST : Preference.SECOND;
    }

    private static int count(List<Reading.Read<Preference>> samples, Preference side) {
        return (int) samples.stream().filter(sample -> sample.value() == side).count();
    }
}
