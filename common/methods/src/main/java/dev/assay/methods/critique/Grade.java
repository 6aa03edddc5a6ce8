package dev.assay.methods.critique;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A response's grade over one or more samples.
 *
 * @param score the mean of the readable samples
 * @param critique the critique whose score is nearest to the mean
 * @param scores each readable sample's score
 * @param spread their standard deviation; 0 for one sample
 */
public record Grade(double score, String critique, Map<String, Double> dimensions, List<Double> scores, double spread) {
    /** Self-consistency. There must be a sample. */
    public static Grade of(List<Reading.Read<Marks>> samples) {
        List<Double> scores =
                samples.stream().map(sample -> sample.value().overall()).toList();
        double mean = scores.stream().mapToDouble(score -> score).average().orElseThrow();
        double squares = scores.stream()
                .mapToDouble(score -> (score - mean) * (score - mean))
                .sum();
        String nearest = samples.stream()
                .min(Comparator.comparingDouble(
                        sample -> Math.abs(sample.value().overall() - mean)))
                .orElseThrow()
                .critique();
        Map<String, Double> dimensions = samples.stream()
                .flatMap(sample -> sample.value().dimensions().entrySet().stream())
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, LinkedHashMap::new, Collectors.averagingDouble(Map.Entry::getValue)));
        return new Grade(mean, nearest, dimensions, scores, Math.sqrt(squares / Math.max(1, scores.size() - 1)));
    }
}
