package dev.assay.methods.pairs;

import dev.assay.methods.sampling.Gumbel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** Turns texts marked good or bad into pairs. */
public final class Pairings {
    private Pairings() {}

    /** Sets every text against one of the other kind, at random; those of the rarer kind are used more than once. */
    public static List<Pair> of(List<LabelledText> texts, long seed) {
        Random random = new Random(Gumbel.mix(seed));
        List<String> good = shuffled(texts, true, random);
        List<String> bad = shuffled(texts, false, random);
        if (good.isEmpty() || bad.isEmpty()) {
            return List.of();
        }
        List<Pair> pairs = new ArrayList<>();
        for (int index = 0; index < Math.max(good.size(), bad.size()); index++) {
            String better = good.get(index % good.size());
            String worse = bad.get(index % bad.size());
            pairs.add(random.nextBoolean() ? new Pair(better, worse, Side.A) : new Pair(worse, better, Side.B));
        }
        return pairs;
    }

    private static List<String> shuffled(List<LabelledText> texts, boolean good, Random random) {
        List<String> kind = texts.stream()
                .filter(text -> text.good() == good)
                .map(LabelledText::text)
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(kind, random);
        return kind;
    }
}
