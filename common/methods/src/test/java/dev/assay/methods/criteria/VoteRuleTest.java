package dev.assay.methods.criteria;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.methods.pairs.Side;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VoteRuleTest {
    private static final List<Vote> ONE_STRONG_AGAINST_TWO_WEAK =
            List.of(vote(Verdict.A, 2), vote(Verdict.B, 0.5), vote(Verdict.B, 0.5), vote(Verdict.UNSURE, 9));

    private static Vote vote(Verdict verdict, double weight) {
        return new Vote("criterion", verdict, weight, "");
    }

    @Test
    void weightsDecideByDefaultAndHeadsInTheMajority() {
        assertThat(VoteRule.WEIGHTED.tally(ONE_STRONG_AGAINST_TWO_WEAK).answer())
                .contains(Side.A);
        assertThat(VoteRule.MAJORITY.tally(ONE_STRONG_AGAINST_TWO_WEAK).answer())
                .contains(Side.B);
    }

    @Test
    void aMarginAtTheThresholdGivesNoLabel() {
        assertThat(new VoteRule(VoteRule.Method.MAJORITY, 1)
                        .tally(ONE_STRONG_AGAINST_TWO_WEAK)
                        .answer())
                .isEmpty();
        assertThat(VoteRule.WEIGHTED
                        .tally(List.of(vote(Verdict.A, 0.1), vote(Verdict.A, 0.2), vote(Verdict.B, 0.3)))
                        .answer())
                .isEmpty();
    }

    @Test
    void aPairFailsOnlyWhenEveryJudgeDid() {
        Vote failed = vote(Verdict.FAILED, 1);

        assertThat(VoteRule.WEIGHTED.tally(List.of(failed, failed)).verdict()).isEqualTo(Verdict.FAILED);
        assertThat(VoteRule.WEIGHTED.tally(List.of(failed, vote(Verdict.B, 1))).verdict())
                .isEqualTo(Verdict.B);
    }

    @Test
    void aSettledVoteKeepsItsLabelWhateverFollows() {
        Random random = new Random(5);
        int settledEarly = 0;
        for (int round = 0; round < 2_000; round++) {
            VoteRule rule = new VoteRule(
                    round % 2 == 0 ? VoteRule.Method.WEIGHTED : VoteRule.Method.MAJORITY, random.nextInt(2));
            List<RatedCriterion> voters = Stream.generate(() -> new RatedCriterion(
                            new Criterion.Described("c", "d"),
                            Evidence.NONE,
                            random.nextDouble(2),
                            true,
                            "",
                            List.of()))
                    .limit(6)
                    .toList();
            List<Vote> votes = voters.stream()
                    .map(voter -> voter.vote(
                            List.of(Verdict.A, Verdict.B, Verdict.UNSURE).get(random.nextInt(3)), ""))
                    .toList();
            for (int cast = 0; cast < 6; cast++) {
                if (rule.settled(votes.subList(0, cast), voters.subList(cast, 6))) {
                    settledEarly++;
                    assertThat(rule.tally(votes.subList(0, cast)).answer())
                            .isEqualTo(rule.tally(votes).answer());
                }
            }
        }
        assertThat(settledEarly).isGreaterThan(100);
    }
}
