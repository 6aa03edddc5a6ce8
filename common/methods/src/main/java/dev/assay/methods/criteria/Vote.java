package dev.assay.methods.criteria;

/** One criterion's verdict on one pair, with the criterion's weight and the reason for the verdict. */
public record Vote(String criterion, Verdict verdict, double weight, String reason) {}
