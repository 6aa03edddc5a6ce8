package dev.assay.scorer.training;

import dev.assay.core.Progress;
import dev.assay.messages.training.Training.Preference;
import dev.assay.messages.training.TrainingReport;
import dev.assay.methods.statistics.Accuracy;
import dev.assay.methods.statistics.Moments;
import dev.assay.scorer.training.tensorflow.LinearFit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A linear Bradley-Terry head on frozen vectors and measured values. Cross-validation decides how far each of the two
 * is trusted, so thirty pairs and fifty thousand need no different settings.
 *
 * @param bias makes the average text's reward zero
 * @param onVector the weights of a vector as the encoder gives it
 * @param onValues the weights of {@link MeasuredValues#of}
 */
@SuppressWarnings("ArrayRecordComponent")
record HeadFit(double bias, float[] onVector, float[] onValues, List<TrainingReport.Point> curve) {
    private static final int FOLDS = 5;
    private static final int STEPS_BETWEEN_POINTS = 10;
    private static final double NEGLIGIBLE = 1e-3;

    /** How much the whole vector may add to a reward, and how much one value. The first is for when nothing can be tried. */
    private static final double[] VECTOR_SPREADS = {0.8, 0.1, 0.4, 1.6, 3.2};

    private static final double[] VALUE_SPREADS = {0.3, 0.1, 1};

    static HeadFit of(List<float[]> vectors, MeasuredValues values, PairSplit split, long seed, Progress progress) {
        int width = vectors.get(0).length;
        Moments[] columns = new Moments[width];
        Arrays.setAll(columns, column -> new Moments());
        split.training().stream().flatMapToInt(PairSplit::documents).distinct().forEach(text -> {
            for (int column = 0; column < width; column++) {
                columns[column].add(vectors.get(text)[column]);
            }
        });
        // MiniLM has values near 1e-33. Standardised, their rounding would become a feature that fp16 cannot give.
        double least = NEGLIGIBLE
                * Arrays.stream(columns)
                        .mapToDouble(Moments::deviation)
                        .average()
                        .orElse(0);
        Arrays.setAll(columns, column -> columns[column].deviation() < least ? new Moments() : columns[column]);
        float[][] features = new float[vectors.size()][width + values.count()];
        for (int text = 0; text < features.length; text++) {
            for (int column = 0; column < width; column++) {
                features[text][column] = (float) columns[column].standardise(vectors.get(text)[column]);
            }
            System.arraycopy(values.of(text), 0, features[text], width, values.count());
        }
        float[] prior = choose(features, priors(width, values.count()), split.training(), seed, progress);
        List<TrainingReport.Point> curve = new ArrayList<>();
        List<LinearFit.Candidate> chosen = List.of(new LinearFit.Candidate(prior, pair -> true));
        float[] weights = LinearFit.fit(features, split.training(), chosen, (current, step) -> {
            if (step == 1 || step % STEPS_BETWEEN_POINTS == 0) {
                curve.add(point(step, features, current[0], split));
            }
        })[0];
        float[] onVector = new float[width];
        double bias = 0;
        for (int column = 0; column < width; column++) {
            double deviation = columns[column].deviation();
            onVector[column] = deviation == 0 ? 0 : (float) (weights[column] / deviation);
            bias -= onVector[column] * columns[column].mean();
        }
        return new HeadFit(bias, onVector, Arrays.copyOfRange(weights, width, weights.length), curve);
    }

    private static List<float[]> priors(int width, int values) {
        List<float[]> priors = new ArrayList<>();
        for (double vector : VECTOR_SPREADS) {
            for (double value : Arrays.copyOf(VALUE_SPREADS, values == 0 ? 1 : VALUE_SPREADS.length)) {
                float[] prior = new float[width + values];
                Arrays.fill(prior, (float) value);
                Arrays.fill(prior, 0, width, (float) (vector / Math.sqrt(width)));
                priors.add(prior);
            }
        }
        return priors;
    }

    private static float[] choose(
            float[][] features, List<float[]> priors, List<Preference> pairs, long seed, Progress progress) {
        List<PairSplit> folds = PairSplit.folds(pairs, FOLDS, seed);
        if (folds.isEmpty()) {
            return priors.get(0);
        }
        List<LinearFit.Candidate> candidates = new ArrayList<>();
        for (PairSplit fold : folds) {
            Set<Preference> learnt = new HashSet<>(fold.training());
            priors.forEach(prior -> candidates.add(new LinearFit.Candidate(prior, learnt::contains)));
        }
        float[][] fitted = LinearFit.fit(
                features,
                pairs,
                candidates,
                (current, step) -> progress.update("Fitting the head", step, LinearFit.STEPS, "steps"));
        double[] losses = new double[priors.size()];
        for (int index = 0; index < fitted.length; index++) {
            List<Preference> heldOut = folds.get(index / priors.size()).heldOut();
            losses[index % priors.size()] += heldOut.size() * loss(leads(features, fitted[index], heldOut));
        }
        return priors.get(IntStream.range(0, losses.length)
                .boxed()
                .min(Comparator.comparingDouble(index -> losses[index]))
                .orElseThrow());
    }

    private static TrainingReport.Point point(int step, float[][] features, float[] weights, PairSplit split) {
        double loss = loss(leads(features, weights, split.training()));
        double[] leads = leads(features, weights, split.heldOut());
        return leads.length == 0
                ? new TrainingReport.Point(step, loss, null, null)
                : new TrainingReport.Point(
                        step, loss, loss(leads), Accuracy.ofLeads(leads).value());
    }

    private static double[] leads(float[][] features, float[] weights, List<Preference> pairs) {
        double[] leads = new double[pairs.size()];
        for (int index = 0; index < leads.length; index++) {
            float[] better = features[pairs.get(index).better()];
            float[] worse = features[pairs.get(index).worse()];
            for (int column = 0; column < weights.length; column++) {
                leads[index] += weights[column] * (better[column] - worse[column]);
            }
        }
        return leads;
    }

    private static double loss(double[] leads) {
        return Arrays.stream(leads)
                .map(lead -> Math.max(0, -lead) + Math.log1p(Math.exp(-Math.abs(lead))))
                .average()
                .orElseThrow();
    }
}
