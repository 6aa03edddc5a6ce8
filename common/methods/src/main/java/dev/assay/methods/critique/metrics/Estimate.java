package dev.assay.methods.critique.metrics;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A figure with its 95% interval, {@code [low, high]}. */
public record Estimate(@Nullable Double value, @Nullable List<Double> interval) {}
