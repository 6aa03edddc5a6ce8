package dev.assay.methods.criteria;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.methods.measures.Measure;
import dev.assay.methods.pairs.Pair;
import dev.assay.methods.pairs.Side;
import dev.assay.methods.statistics.Moments;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CriterionChoiceTest {
    private static final List<Side> ALL_A = Collections.nCopies(20, Side.A);

    /** One letter for each pair: A, B, or a dot for unsure. */
    private static Trial trial(String name, String verdicts) {
        return new Trial(
                new Criterion.Described(name, "about " + name),
                verdicts.chars()
                        .mapToObj(letter -> letter == '.' ? Verdict.UNSURE : letter == 'A' ? Verdict.A : Verdict.B)
                        .toList());
    }

    private static List<RatedCriterion> choose(Trial... trials) {
        return CriterionChoice.DEFAULT.choose(List.of(trials), ALL_A);
    }

    @Test
    void oneLuckyAnswerIsNotAPerfectCriterion() {
        List<RatedCriterion> rated =
                choose(trial("lucky", "A..................."), trial("steady", "AAAAAAAAAAAAAAAABBBB"));

        assertThat(rated).extracting(RatedCriterion::name).containsExactly("steady", "lucky");
        assertThat(rated).extracting(RatedCriterion::enabled).containsExactly(true, false);
    }

    @Test
    void ofTwoEquallyAccurateCriteriaTheOneThatAnswersMoreWeighsMore() {
        List<RatedCriterion> rated =
                choose(trial("rare", "...............AAAAB"), trial("often", "AAAAAAAAAAAAAAAABBBB"));

        assertThat(rated.get(0).name()).isEqualTo("often");
        assertThat(rated.get(0).weight()).isGreaterThan(rated.get(1).weight());
    }

    @Test
    void aNearCopyDoesNotVoteTwice() {
        List<RatedCriterion> rated = choose(
                trial("copy", "AAAAAAAAAAAAAAAA.BBB"),
                trial("first", "AAAAAAAAAAAAAAAAABBB"),
                trial("other", "BBBBAAAAAAAAAAAAAAAA"));

        assertThat(rated).extracting(RatedCriterion::note).containsExactly("", "", "a near-copy of first");
    }

    @Test
    void aMeasureTakesTheDirectionThatThePairsFavour() {
        List<Pair> pairs = Collections.nCopies(5, new Pair("WOW!!! GREAT!!!", "It is quite good.", Side.B));

        assertThat(MeasuredTrials.on(pairs))
                .extracting(Trial::criterion)
                .contains(new Criterion.Measured(Measure.EXCLAMATIONS, false));
    }

    @Test
    void crossValidationFindsNothingInRandomAnswersThatMiningSeemsToExplain() {
        Random random = new Random(3);
        Moments onLearntPairs = new Moments();
        Moments crossValidated = new Moments();
        for (int study = 0; study < 20; study++) {
            List<Pair> pairs = Stream.generate(
                            () -> new Pair(noise(random), noise(random), random.nextBoolean() ? Side.A : Side.B))
                    .limit(30)
                    .toList();
            List<Trial> trials = MeasuredTrials.on(pairs);
            List<Side> answers = pairs.stream().map(Pair::answer).toList();
            CriteriaSet set =
                    CriteriaSet.of(30, "", VoteRule.WEIGHTED, CriterionChoice.DEFAULT.choose(trials, answers));
            for (Pair pair : pairs) {
                Tally tally = set.vote().tally(set.measuredVotes(pair.a(), pair.b()));
                onLearntPairs.add(tally.verdict() == Verdict.of(pair.answer()) ? 1 : 0);
            }
            crossValidated.add(CrossValidation.of(trials, pairs, CriterionChoice.DEFAULT, VoteRule.WEIGHTED)
                    .value());
        }

        assertThat(onLearntPairs.mean()).isGreaterThan(0.7);
        assertThat(crossValidated.mean()).isBetween(0.4, 0.58);
    }

    private static String noise(Random random) {
        String letters = "aaeeiotnsTHE   \n\n.,!?12=\"(;-";
        return random.ints(50 + random.nextInt(300), 0, letters.length())
                .mapToObj(at -> letters.substring(at, at + 1))
                .collect(Collectors.joining());
    }
}
