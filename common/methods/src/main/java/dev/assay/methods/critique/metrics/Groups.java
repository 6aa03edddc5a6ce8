package dev.assay.methods.critique.metrics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Rows grouped by a name, such as their model's. */
final class Groups {
    private final List<String> names;
    private final int[] groupOf;

    /** Every row must have a name. */
    <T> Groups(List<T> rows, Function<T, @Nullable String> name) {
        names = List.copyOf(of(rows, name).keySet());
        groupOf = rows.stream()
                .mapToInt(row -> Collections.binarySearch(names, Objects.requireNonNull(name.apply(row))))
                .toArray();
    }

    /** In the order of their names. Rows without a name are left out. */
    static <T> Map<String, List<T>> of(List<T> rows, Function<T, @Nullable String> name) {
        Map<String, List<T>> groups = new TreeMap<>();
        for (T row : rows) {
            String key = name.apply(row);
            if (key != null) {
                groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(row);
            }
        }
        return groups;
    }

    List<String> names() {
        return names;
    }

    int[] sizes() {
        int[] sizes = new int[names.size()];
        Arrays.stream(groupOf).forEach(group -> sizes[group]++);
        return sizes;
    }

    /** Each group's weighted mean, without the values that are NaN; NaN where that leaves none. */
    double[] means(double[] values, IntUnaryOperator weights) {
        double[] sums = new double[names.size()];
        double[] totals = new double[names.size()];
        for (int i = 0; i < values.length; i++) {
            if (!Double.isNaN(values[i])) {
                int weight = weights.applyAsInt(i);
                sums[groupOf[i]] += weight * values[i];
                totals[groupOf[i]] += weight;
            }
        }
        Arrays.setAll(sums, group -> sums[group] / totals[group]);
        return sums;
    }
}
