package dev.assay.scorer.training;

import dev.assay.messages.training.Training;
import dev.assay.methods.measures.Measure;
import dev.assay.methods.measures.Measures;
import dev.assay.methods.statistics.Moments;
import dev.assay.scorer.model.Head;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The measured values of the texts as a head sees them: held within their usual range, in standard deviations. */
final class MeasuredValues {
    private static final double OUTLYING_SHARE = 0.02;

    private final List<Column> columns = new ArrayList<>();
    private final List<double[]> values;

    private record Column(Measure measure, double low, double high, double mean, double deviation) {}

    /** Ranges come from the texts that are {@code learnt} from. A measure that does not vary among them is left out. */
    MeasuredValues(List<String> texts, int[] learnt, List<Measure> measures) {
        values = measures.isEmpty()
                ? List.of()
                : texts.stream().map(Measures::of).toList();
        for (Measure measure : measures) {
            double[] sorted = Arrays.stream(learnt)
                    .mapToDouble(text -> values.get(text)[measure.index()])
                    .sorted()
                    .toArray();
            int outliers = (int) (OUTLYING_SHARE * sorted.length);
            double low = sorted[outliers];
            double high = sorted[sorted.length - 1 - outliers];
            Moments moments = new Moments();
            Arrays.stream(sorted).forEach(value -> moments.add(Math.max(low, Math.min(high, value))));
            if (high > low) {
                columns.add(new Column(measure, low, high, moments.mean(), moments.deviation()));
            }
        }
    }

    int count() {
        return columns.size();
    }

    float[] of(int text) {
        float[] row = new float[count()];
        for (int i = 0; i < row.length; i++) {
            Column column = columns.get(i);
            double value = Math.max(column.low, Math.min(column.high, values.get(text)[column.measure.index()]));
            row[i] = (float) ((value - column.mean) / column.deviation);
        }
        return row;
    }

    float[] lead(Training.Preference pair) {
        float[] lead = of(pair.better());
        float[] worse = of(pair.worse());
        for (int i = 0; i < lead.length; i++) {
            lead[i] -= worse[i];
        }
        return lead;
    }

    /** The head that applies {@code weights} to what {@link #of} gives. */
    Head head(double bias, float[] embedding, float[] weights) {
        List<Head.Term> terms = new ArrayList<>();
        double offset = bias;
        for (int i = 0; i < weights.length; i++) {
            Column column = columns.get(i);
            double weight = weights[i] / column.deviation;
            terms.add(new Head.Term(column.measure, weight, column.low, column.high));
            offset -= weight * column.mean;
        }
        return new Head(offset, embedding, terms);
    }
}
