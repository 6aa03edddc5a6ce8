package dev.assay.methods.flow;

import dev.assay.methods.pairs.LabelledText;
import dev.assay.methods.pairs.Pair;
import dev.assay.methods.pairs.Side;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A human judgement, by its place among the examples. */
record Case(int number, Texts texts, Side answer) {
    static List<Case> ofPairs(List<Pair> pairs) {
        return IntStream.range(0, pairs.size())
                .mapToObj(i -> new Case(
                        i,
                        new Texts(pairs.get(i).a(), pairs.get(i).b()),
                        pairs.get(i).answer()))
                .toList();
    }

    static List<Case> ofTexts(List<LabelledText> texts) {
        return IntStream.range(0, texts.size())
                .mapToObj(i ->
                        new Case(i, Texts.one(texts.get(i).text()), texts.get(i).good() ? Side.A : Side.B))
                .toList();
    }

    /** The same judgement with the sides in random order. */
    Case shuffled(Random random) {
        return texts.single() || random.nextBoolean() ? this : new Case(number, texts.swapped(), answer.other());
    }
}
