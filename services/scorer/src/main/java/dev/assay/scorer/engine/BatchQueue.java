package dev.assay.scorer.engine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;

/**
 * Groups windows by length. A batch holds lengths within a sixteenth of each other, and leaves when its tokens, padding
 * included, fill the budget or when its oldest window has waited long enough. Not safe for several threads.
 */
final class BatchQueue<T> {
    record Item<T>(int[] ids, long arrived, T owner) {}

    private final NavigableMap<Integer, Deque<Item<T>>> byLength = new TreeMap<>();
    private final long longestWait;
    private int budget;

    BatchQueue(int budget, long longestWait) {
        this.budget = budget;
        this.longestWait = longestWait;
    }

    void add(Item<T> item) {
        int length = item.ids().length;
        int step = Math.max(1, Integer.highestOneBit(length) / 16);
        byLength.computeIfAbsent((length + step - 1) / step * step, ceiling -> new ArrayDeque<>())
                .add(item);
    }

    /** Lowers the budget for good. */
    void limit(int tokens) {
        budget = Math.min(budget, tokens);
    }

    /** When the oldest window has waited long enough; empty if none waits. */
    OptionalLong deadline() {
        return byLength.values().stream()
                .mapToLong(group -> group.element().arrived() + longestWait)
                .min();
    }

    /**
     * A full batch, else an overdue one, else nothing. Full batches go first because under load everything is overdue;
     * but a window that has waited many times too long goes before them, or a rare length would starve.
     */
    List<Item<T>> take(long now) {
        Comparator<Map.Entry<Integer, Deque<Item<T>>>> age =
                Comparator.comparingLong(group -> group.getValue().element().arrived());
        long late = now - deadline().orElse(now + 1);
        Optional<Map.Entry<Integer, Deque<Item<T>>>> full = byLength.entrySet().stream()
                .filter(group -> group.getValue().size() >= room(group.getKey()))
                .min(age);
        if (full.isEmpty() && late < 0) {
            return List.of();
        }
        Map.Entry<Integer, Deque<Item<T>>> chosen = full.filter(group -> late < 20 * longestWait)
                .orElseGet(() -> Collections.min(byLength.entrySet(), age));
        List<Item<T>> batch = new ArrayList<>();
        Deque<Item<T>> group = chosen.getValue();
        while (!group.isEmpty() && batch.size() < room(chosen.getKey())) {
            batch.add(group.remove());
        }
        if (group.isEmpty()) {
            byLength.remove(chosen.getKey());
        }
        return batch;
    }

    List<Item<T>> drain() {
        List<Item<T>> all = byLength.values().stream().flatMap(Deque::stream).toList();
        byLength.clear();
        return all;
    }

    private int room(int length) {
        return Math.max(1, budget / length);
    }
}
