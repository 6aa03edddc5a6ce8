package dev.assay.scorer.training;

import dev.assay.messages.training.Recipe;
import dev.assay.methods.sampling.Gumbel;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** What each step learns from, and how fast. Steps count from 1. */
final class Schedule<T> {
    private final List<T> examples;
    private final Recipe recipe;
    private final int stepsPerEpoch;
    private List<T> order = List.of();
    private int epoch = -1;

    Schedule(List<T> examples, Recipe recipe) {
        this.examples = examples;
        this.recipe = recipe;
        stepsPerEpoch = (examples.size() - 1) / recipe.examplesPerStep() + 1;
    }

    static <T> List<T> shuffled(Collection<T> items, long seed) {
        List<T> order = new ArrayList<>(items);
        Collections.shuffle(order, new Random(Gumbel.mix(seed)));
        return order;
    }

    int steps() {
        return (int) Math.min(
                (long) stepsPerEpoch * recipe.epochs(), recipe.maxSteps() == 0 ? Integer.MAX_VALUE : recipe.maxSteps());
    }

    /** A linear rise from zero, then half a cosine, as {@code transformers} schedules it. */
    double rate(int step) {
        int taken = step - 1;
        double warmup = Math.min(Math.ceil(recipe.warmup() * steps()), steps() - 1);
        double share =
                taken < warmup ? taken / warmup : (1 + Math.cos(Math.PI * (taken - warmup) / (steps() - warmup))) / 2;
        return recipe.learningRate() * share;
    }

    List<T> batch(int step) {
        if (epoch != (step - 1) / stepsPerEpoch) {
            epoch = (step - 1) / stepsPerEpoch;
            order = shuffled(examples, Gumbel.mix(recipe.seed()) + epoch);
        }
        int from = (step - 1) % stepsPerEpoch * recipe.examplesPerStep();
        return order.subList(from, Math.min(order.size(), from + recipe.examplesPerStep()));
    }
}
