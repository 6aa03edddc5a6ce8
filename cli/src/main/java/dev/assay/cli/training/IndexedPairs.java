package dev.assay.cli.training;

import dev.assay.core.BadInput;
import dev.assay.messages.training.Training;
import dev.assay.messages.training.Training.Preference;
import dev.assay.methods.pairs.Pair;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Pairs as places in a list of their distinct texts, so that each text is stored and embedded once. */
record IndexedPairs(List<String> texts, Training.Pairs pairs) {
    static final int FEWEST = 4;

    /** A pair of one text with itself teaches nothing, and is left out. */
    static IndexedPairs of(List<Pair> training, List<Pair> validation, String source) {
        Map<String, Integer> places = new LinkedHashMap<>();
        Training.Pairs pairs = new Training.Pairs(index(training, places), index(validation, places));
        if (pairs.training().size() < FEWEST) {
            throw new BadInput(source + " gives " + pairs.training().size()
                    + " labelled pairs of different texts, and training needs at least " + FEWEST
                    + ". Label more pairs.");
        }
        return new IndexedPairs(List.copyOf(places.keySet()), pairs);
    }

    private static List<Preference> index(List<Pair> pairs, Map<String, Integer> places) {
        return pairs.stream()
                .filter(pair -> !pair.a().equals(pair.b()))
                .map(pair -> new Preference(
                        places.computeIfAbsent(pair.better(), text -> places.size()),
                        places.computeIfAbsent(pair.worse(), text -> places.size())))
                .toList();
    }
}
