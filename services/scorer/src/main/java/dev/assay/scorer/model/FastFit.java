package dev.assay.scorer.model;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The fast tier's weights under Gaussian priors. The words' prior is the one that cross-validates best.
 *
 * @param unseen each text's score by a fit that did not learn from it
 */
@SuppressWarnings("ArrayRecordComponent")
record FastFit(Features features, double[] weights, double[] unseen) {
    private static final int FOLDS = 4;
    private static final double MEASURE_PRIOR = 0.4;
    private static final double[] WORD_PRIORS = {0, 1.5, 4, 10, 25};
    private static final int STEPS = 80;

    static FastFit of(List<String> texts, int mostWords, Loss loss, long seed) {
        Features features = new Features(texts, mostWords);
        // By content, so that copies of a text are held out together.
        int[] folds = texts.stream()
                .mapToInt(text -> new SplittableRandom(seed * 0x9E3779B97F4A7C15L + text.hashCode()).nextInt(FOLDS))
                .toArray();
        double least = Double.POSITIVE_INFINITY;
        double chosen = 0;
        double[] unseen = new double[texts.size()];
        for (double prior : WORD_PRIORS) {
            double[] scores = crossValidate(features, loss, prior, folds);
            double value = loss.of(scores, new double[scores.length]);
            if (value >= least) {
                break;
            }
            least = value;
            chosen = prior;
            unseen = scores;
        }
        return new FastFit(features, fit(features, loss, chosen), unseen);
    }

    FastScorer scorer(double offset, double scale, double tokensPerWord) {
        return features.scorer(weights, offset, scale, tokensPerWord);
    }

    private static double[] crossValidate(Features features, Loss loss, double wordPrior, int[] folds) {
        double[][] byFold = IntStream.range(0, FOLDS)
                .parallel()
                .mapToObj(fold -> features.scores(fit(features, loss.without(text -> folds[text] == fold), wordPrior)))
                .toArray(double[][]::new);
        // Pairs leave the level of the scores open, so each fold's are centred before they meet.
        double[] means = Arrays.stream(byFold)
                .mapToDouble(scores -> Arrays.stream(scores).average().orElse(0))
                .toArray();
        return IntStream.range(0, folds.length)
                .mapToDouble(text -> byFold[folds[text]][text] - means[folds[text]])
                .toArray();
    }

    private static double[] fit(Features features, Loss loss, double wordPrior) {
        int width = wordPrior == 0 ? Features.DENSE : features.columns();
        double[] penalties = new double[width];
        Arrays.setAll(penalties, column -> Math.pow(column < Features.DENSE ? MEASURE_PRIOR : wordPrior, -2));
        // In these units the objective curves about alike in every direction.
        double[] units = features.sumOfSquares(loss.curvature(features.texts()), width);
        Arrays.setAll(units, column -> 1 / Math.sqrt(units[column] + penalties[column]));
        Lbfgs.Objective objective = (point, gradient) -> {
            double[] weights = times(point, units);
            double[] slopes = new double[features.texts()];
            double value = loss.of(features.scores(weights), slopes);
            double[] pulls = features.sum(slopes, width);
            for (int column = 0; column < width; column++) {
                value += penalties[column] * weights[column] * weights[column] / 2;
                gradient[column] = (pulls[column] + penalties[column] * weights[column]) * units[column];
            }
            return value;
        };
        return times(Lbfgs.minimise(objective, width, STEPS, 1e-5), units);
    }

    private static double[] times(double[] a, double[] b) {
        double[] products = new double[a.length];
        Arrays.setAll(products, i -> a[i] * b[i]);
        return products;
    }
}
