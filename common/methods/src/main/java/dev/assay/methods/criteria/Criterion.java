package dev.assay.methods.criteria;

import dev.assay.methods.measures.Measure;

/** A reason to prefer one text to another. Its name is unique within a set. */
public sealed interface Criterion {
    String name();

    String description();

    /** A criterion that an LLM applies. */
    record Described(String name, String description) implements Criterion {}

    /** A text statistic with a direction. */
    record Measured(Measure measure, boolean higher) implements Criterion {
        @Override
        public String name() {
            return measure.id();
        }

        @Override
        public String description() {
            return "Prefers " + measure.phrase(higher) + ": " + measure.description() + ".";
        }

        /** Judges two texts by their {@link Measures#of values}. */
        public Verdict judge(double[] a, double[] b) {
            if (!measure.separates(a, b)) {
                return Verdict.UNSURE;
            }
            return (a[measure.index()] > b[measure.index()]) == higher ? Verdict.A : Verdict.B;
        }
    }
}
