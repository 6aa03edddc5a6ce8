package dev.assay.methods.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PairDrawTest {
    @Test
    void pairsAreDistinctOfOneGroupAndOfSimilarLength() {
        Random random = new Random(4);
        List<PairDraw.Candidate> pool = Stream.generate(() ->
                        new PairDraw.Candidate((int) Math.exp(3 + 8 * random.nextDouble()), random.nextInt(3)))
                .limit(1_500)
                .toList();

        List<PairDraw.Match> pairs = PairDraw.draw(pool, 3_000, 1.2, 0).pairs();

        assertThat(pairs.stream().map(pair -> Set.of(pair.a(), pair.b())).distinct())
                .hasSize(3_000);
        int longerFirst = 0;
        for (PairDraw.Match pair : pairs) {
            PairDraw.Candidate a = pool.get(pair.a());
            PairDraw.Candidate b = pool.get(pair.b());
            assertThat(a.group()).isEqualTo(b.group());
            assertThat((double) Math.max(a.length(), b.length()))
                    .isLessThanOrEqualTo(1.2 * Math.min(a.length(), b.length()));
            longerFirst += Integer.signum(a.length() - b.length());
        }
        assertThat(longerFirst).isBetween(-200, 200);
    }

    @Test
    void aTinyCorpusGetsALooserMatchRatherThanNoPairs() {
        List<PairDraw.Candidate> pool = Stream.of(10, 100, 1_000)
                .map(length -> new PairDraw.Candidate(length, 0))
                .toList();

        PairDraw.Result drawn = PairDraw.draw(pool, 100, 1.2, 0);

        assertThat(drawn.pairs()).hasSize(2);
        assertThat(drawn.lengthRatio()).isBetween(10.0, 15.0);
    }

    @Test
    void thePoolHoldsTheSameDistinctTextsInAnyOrder(@TempDir Path folder) throws IOException {
        List<String> texts = IntStream.range(0, 2_000)
                .mapToObj(number -> "Text é " + number % 1_000)
                .collect(Collectors.toCollection(ArrayList::new));
        List<String> first = sample(texts, folder);
        Collections.shuffle(texts, new Random(1));

        assertThat(sample(texts, folder)).isEqualTo(first).hasSize(50).doesNotHaveDuplicates();
        assertThat(texts).containsAll(first);
        assertThat(folder).isEmptyDirectory();
    }

    private static List<String> sample(List<String> texts, Path folder) throws IOException {
        try (TextPool pool = new TextPool(50, 9, folder)) {
            for (String text : texts) {
                pool.offer(text, "");
            }
            return IntStream.range(0, pool.candidates().size())
                    .mapToObj(pool::text)
                    .toList();
        }
    }
}
