package dev.assay.console.labelling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AgreementTest {
    /** The usual textbook table: 20 yes and yes, 5 yes and no, 10 no and yes, 15 no and no. */
    @Test
    void kappaTakesOutChance() {
        List<LabelledPair> pairs = Stream.of(
                        said(20, Choice.A, Choice.A),
                        said(5, Choice.A, Choice.B),
                        said(10, Choice.B, Choice.A),
                        said(15, Choice.B, Choice.B))
                .flatMap(List::stream)
                .toList();

        Agreement agreement = Agreement.among(pairs).get(0);

        assertThat(agreement.share()).isCloseTo(0.7, within(1e-9));
        assertThat(agreement.kappa()).isCloseTo(0.4, within(1e-9));
    }

    @Test
    void oneAnswerThroughoutHasNoKappa() {
        assertThat(Agreement.among(said(3, Choice.A, Choice.A)).get(0).kappa()).isNull();
    }

    private static List<LabelledPair> said(int times, Choice ann, Choice bo) {
        return Collections.nCopies(
                times, new LabelledPair(new Question(Text.of("a"), Text.of("b"), false), Map.of("ann", ann, "bo", bo)));
    }
}
