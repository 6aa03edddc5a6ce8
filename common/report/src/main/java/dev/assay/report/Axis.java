package dev.assay.report;

import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** A range of values with round ticks. */
public record Axis(String label, double low, double high, boolean logarithmic) {
    public Axis {
        if (!Double.isFinite(low) || !Double.isFinite(high)) {
            low = logarithmic ? 1 : 0;
            high = low;
        }
        if (high <= low) {
            high = logarithmic ? low * 10 : low + Math.max(1, Math.abs(low));
        }
    }

    public static Axis of(String label, double low, double high) {
        return new Axis(label, low, high, false);
    }

    /** The smallest axis between round numbers that holds the finite values. */
    public static Axis around(String label, DoubleStream values) {
        DoubleSummaryStatistics seen = values.filter(Double::isFinite).summaryStatistics();
        Axis exact = of(label, seen.getMin(), seen.getMax());
        double step = exact.step();
        return of(label, Math.floor(exact.low / step) * step, Math.ceil(exact.high / step) * step);
    }

    /** The smallest logarithmic axis between powers of ten that holds the positive values. */
    public static Axis decades(String label, DoubleStream values) {
        DoubleSummaryStatistics seen =
                values.filter(value -> value > 0).map(Math::log10).summaryStatistics();
        return new Axis(label, Math.pow(10, Math.floor(seen.getMin())), Math.pow(10, Math.ceil(seen.getMax())), true);
    }

    /** From 0 at the low end to 1 at the high end; a value outside is drawn at the edge. */
    double place(double value) {
        double inside = Math.max(low, Math.min(high, value));
        return logarithmic ? Math.log(inside / low) / Math.log(high / low) : (inside - low) / (high - low);
    }

    double[] ticks() {
        if (logarithmic) {
            return DoubleStream.iterate(low, tick -> tick <= high * 1.001, tick -> tick * 10)
                    .toArray();
        }
        double step = step();
        return LongStream.rangeClosed((long) Math.ceil(low / step - 1e-9), (long) Math.floor(high / step + 1e-9))
                .mapToDouble(tick -> tick * step)
                .toArray();
    }

    private double step() {
        double rough = (high - low) / 5;
        double power = Math.pow(10, Math.floor(Math.log10(rough)));
        double lead = rough / power;
        return power * (lead > 7 ? 10 : lead > 3 ? 5 : lead > 1.4 ? 2 : 1);
    }
}
