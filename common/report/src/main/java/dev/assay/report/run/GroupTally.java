package dev.assay.report.run;

import dev.assay.report.run.RunSummary.Group;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Documents and tokens by group, before and after selection. Past a bound, new names share one group. */
final class GroupTally {
    private static final int MOST_GROUPS = 20_000;
    private static final String OTHERS = "(all others)";
    private static final List<String> LENGTHS =
            List.of("under 300", "300 to 1,000", "1,000 to 3,000", "3,000 to 10,000", "10,000 and more");
    private static final int[] LENGTH_ENDS = {300, 1_000, 3_000, 10_000};

    private final Map<String, Sums> groups = new HashMap<>();

    private static final class Sums {
        long documents;
        long kept;
        long tokens;
        long keptTokens;
        double z;

        Group named(String name) {
            return new Group(name, documents, kept, tokens, keptTokens, documents == 0 ? 0 : z / (double) documents);
        }
    }

    /** The group of a text of this many characters. */
    static String lengthOf(int characters) {
        return LENGTHS.get(Math.abs(Arrays.binarySearch(LENGTH_ENDS, characters) + 1));
    }

    void scored(String name, long tokens, double z) {
        Sums sums = sums(name);
        sums.documents++;
        sums.tokens += tokens;
        sums.z += z;
    }

    void kept(String name, long tokens) {
        Sums sums = sums(name);
        sums.kept++;
        sums.keptTokens += tokens;
    }

    Group total() {
        return merge("all", groups.values());
    }

    /** The largest groups, and one more for the rest. */
    List<Group> largest(int count) {
        Map<String, Sums> rest = new HashMap<>(groups);
        List<Group> shown = groups.entrySet().stream()
                .filter(entry -> !entry.getKey().equals(OTHERS))
                .map(entry -> entry.getValue().named(entry.getKey()))
                .sorted(Comparator.comparingLong(Group::documents).reversed().thenComparing(Group::name))
                .limit(count)
                .collect(Collectors.toCollection(ArrayList::new));
        shown.forEach(group -> rest.remove(group.name()));
        if (!rest.isEmpty()) {
            shown.add(merge(OTHERS, rest.values()));
        }
        return shown;
    }

    /** The groups that {@link #lengthOf} named, shortest first. */
    List<Group> byLength() {
        return LENGTHS.stream()
                .filter(groups::containsKey)
                .map(name -> sums(name).named(name))
                .toList();
    }

    private Sums sums(String name) {
        return groups.computeIfAbsent(
                groups.size() < MOST_GROUPS || groups.containsKey(name) ? name : OTHERS, key -> new Sums());
    }

    private static Group merge(String name, Collection<Sums> parts) {
        Sums all = new Sums();
        for (Sums part : parts) {
            all.documents += part.documents;
            all.kept += part.kept;
            all.tokens += part.tokens;
            all.keptTokens += part.keptTokens;
            all.z += part.z;
        }
        return all.named(name);
    }
}
