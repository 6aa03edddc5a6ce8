package dev.assay.console.labelling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.methods.criteria.Criterion;
import dev.assay.methods.criteria.RatedCriterion;
import dev.assay.methods.measures.Measure;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OrderTest {
    private static final Candidate DIGITS = pair("11 22 33 44", "aa bb cc dd");
    private static final Candidate ALIKE = pair("aa bb cc dd", "ee ff gg hh");

    @Test
    void theFirstPairsDifferInWaysNotYetSeen() {
        Candidate mirrored = pair("ee ff gg hh", "55 66 77 88");
        Candidate capitals = pair("Aa Bb Cc Dd", "ee ff gg hh");

        assertThat(Order.CHOSEN.pick(List.of(ALIKE, mirrored, capitals), List.of(DIGITS), List::of))
                .isSameAs(capitals);
    }

    @Test
    void laterPairsSplitTheCriteria() {
        List<RatedCriterion> voters = Stream.of(Measure.DIGITS, Measure.CAPITALS)
                .map(measure -> RatedCriterion.untried(new Criterion.Measured(measure, true)))
                .toList();
        Candidate agreed = pair("11 22 Cc Dd", "ee ff gg hh");
        Candidate disputed = pair("11 22 cc dd", "Ee Ff gg hh");

        assertThat(Order.CHOSEN.pick(List.of(ALIKE, agreed, disputed), Collections.nCopies(10, DIGITS), () -> voters))
                .isSameAs(disputed);
    }

    private static Candidate pair(String a, String b) {
        return Candidate.of(new Question(Text.of(a), Text.of(b), false));
    }
}
