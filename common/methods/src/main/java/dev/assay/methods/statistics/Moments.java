package dev.assay.methods.statistics;

/** A running mean and standard deviation (Welford's method). */
public final class Moments {
    private long count;
    private double mean;
    private double squares;

    public void add(double value) {
        count++;
        double step = value - mean;
        mean += step / count;
        squares += step * (value - mean);
    }

    public long count() {
        return count;
    }

    public double mean() {
        return mean;
    }

    /** Of the values themselves, not of a population that they were drawn from. */
    public double deviation() {
        return count == 0 ? 0 : Math.sqrt(squares / count);
    }

    /** Zero when all values are equal. */
    public double standardise(double value) {
        double deviation = deviation();
        return deviation == 0 ? 0 : (value - mean) / deviation;
    }
}
