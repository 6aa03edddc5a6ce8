package dev.assay.methods.pairs;

/** One text that somebody marked as good or bad. */
public record LabelledText(String text, boolean good) {}
