package dev.assay.console.labelling;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How often two people gave the same answer to the pairs that both judged.
 *
 * @param kappa Cohen's, which takes out agreement by chance; null where both only ever gave one answer
 */
public record Agreement(
        String first,
        String second,
        int pairs,
        double share,
        @Nullable Double kappa) {
    /** One for every two people with a pair in common. */
    static List<Agreement> among(List<LabelledPair> pairs) {
        Map<List<String>, List<LabelledPair>> common = new LinkedHashMap<>();
        for (LabelledPair pair : pairs) {
            for (String first : pair.choices().keySet()) {
                for (String second : pair.choices().keySet()) {
                    if (first.compareTo(second) < 0) {
                        common.computeIfAbsent(List.of(first, second), people -> new ArrayList<>())
                                .add(pair);
                    }
                }
            }
        }
        return common.entrySet().stream()
                .map(entry -> of(entry.getKey().get(0), entry.getKey().get(1), entry.getValue()))
                .toList();
    }

    private static Agreement of(String first, String second, List<LabelledPair> pairs) {
        double same = share(pairs, choices -> choices.get(first) == choices.get(second));
        double chance = 0;
        for (Choice choice : Choice.values()) {
            chance += share(pairs, choices -> choices.get(first) == choice)
                    * share(pairs, choices -> choices.get(second) == choice);
        }
        return new Agreement(first, second, pairs.size(), same, chance < 1 ? (same - chance) / (1 - chance) : null);
    }

    private static double share(List<LabelledPair> pairs, Predicate<Map<String, Choice>> condition) {
        return (double) pairs.stream()
                        .map(LabelledPair::choices)
                        .filter(condition)
                        .count()
                / pairs.size();
    }
}
