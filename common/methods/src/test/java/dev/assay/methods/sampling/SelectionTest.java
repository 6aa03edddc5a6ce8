package dev.assay.methods.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SelectionTest {
    private record Item(String id, double score, long weight, String group) {}

    @TempDir
    private Path folder;

    private Set<String> select(List<Item> items, Budget budget, double temperature, long seed) throws IOException {
        try (Selection selection = new Selection(temperature, folder)) {
            for (Item item : items) {
                long hash = Gumbel.hash(seed, item.id());
                selection.add(item.score(), hash, hash, item.weight(), item.group());
            }
            selection.cut(budget);
            Set<String> chosen = new TreeSet<>();
            for (Item item : items) {
                if (selection.next()) {
                    chosen.add(item.id());
                }
            }
            return chosen;
        }
    }

    /**
     * Each of 20,000 groups holds the same five scores and gets two of the budget, so one selection is 20,000 draws
     * without replacement. The ten possible outcomes are held against their exact probabilities.
     */
    @ParameterizedTest
    @ValueSource(doubles = {0.7, 2, Double.POSITIVE_INFINITY})
    void documentsAreDrawnInProportionToExpOfZOverTemperature(double temperature) throws IOException {
        int draws = 20_000;
        List<Item> items = new ArrayList<>();
        for (int draw = 0; draw < draws; draw++) {
            for (int place = 0; place < 5; place++) {
                items.add(new Item(draw + "/" + place, 100 + 10 * place, 1, "group " + draw));
            }
        }
        Set<String> chosen = select(items, new Budget.Documents(2L * draws), temperature, 7);
        int[] observed = new int[32];
        for (int draw = 0; draw < draws; draw++) {
            int outcome = 0;
            for (int place = 0; place < 5; place++) {
                outcome |= chosen.contains(draw + "/" + place) ? 1 << place : 0;
            }
            observed[outcome]++;
        }

        assertThat(chosen).hasSize(2 * draws);
        // Chi-square with 9 degrees of freedom exceeds 27.9 once in a thousand times.
        assertThat(chiSquare(observed, draws, temperature)).isLessThan(27.9);
        assertThat(chiSquare(observed, draws, Math.min(temperature, 15) * 1.15)).isGreaterThan(27.9);
    }

    private static double chiSquare(int[] observed, int draws, double temperature) {
        double[] odds = IntStream.range(0, 5)
                .mapToDouble(place -> Math.exp((place - 2) / Math.sqrt(2) / temperature))
                .toArray();
        double all = Arrays.stream(odds).sum();
        double sum = 0;
        for (int i = 0; i < 5; i++) {
            for (int j = 0; j < i; j++) {
                double expected = draws * odds[i] * odds[j] / all * (1 / (all - odds[i]) + 1 / (all - odds[j]));
                sum += Math.pow(observed[1 << i | 1 << j] - expected, 2) / expected;
            }
        }
        return sum;
    }

    @Test
    void theCutIsWhatSortingGivesEvenAmongTiesAndWithTokenWeights() throws IOException {
        Random random = new Random(11);
        for (int round = 0; round < 40; round++) {
            int values = 1 + random.nextInt(round % 2 == 0 ? 4 : 100_000);
            List<Item> items = IntStream.range(0, round == 0 ? 20_000 : 1 + random.nextInt(400))
                    .mapToObj(id -> new Item("d" + id, random.nextInt(values) / 8.0 - 0.25, random.nextInt(50), ""))
                    .toList();
            long tokens = 1L + random.nextInt(items.size() * 20);
            List<Item> sorted = new ArrayList<>(items);
            sorted.sort(Comparator.comparingDouble((Item item) -> -item.score())
                    .thenComparing(item -> Gumbel.hash(1, item.id()), Long::compareUnsigned));
            Set<String> expected = new TreeSet<>();
            long left = Math.min(tokens, items.stream().mapToLong(Item::weight).sum());
            for (Iterator<Item> next = sorted.iterator(); left > 0; ) {
                Item item = next.next();
                expected.add(item.id());
                left -= item.weight();
            }

            assertThat(select(items, new Budget.Tokens(tokens), 0, 1))
                    .as("round %d", round)
                    .isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 1})
    void aSeedGivesTheSameRowsInAnyOrderAndAnotherSeedOthers(double temperature) throws IOException {
        Random random = new Random(2);
        List<Item> items = IntStream.range(0, 500)
                .mapToObj(id -> new Item("d" + id, random.nextInt(3), 1, "g" + id % 7))
                .collect(Collectors.toCollection(ArrayList::new));
        Budget fifth = new Budget.Share(new BigDecimal("0.2"));
        Set<String> first = select(items, fifth, temperature, 1);
        Collections.shuffle(items, random);

        assertThat(select(items, fifth, temperature, 1)).hasSize(100).isEqualTo(first);
        assertThat(select(items, fifth, temperature, 2)).isNotEqualTo(first);
    }

    @Test
    void aShareIsRoundedUpInDecimalAndSplitExactly() {
        Budget tenth = new Budget.Share(new BigDecimal("0.1"));

        assertThat(tenth.of(30)).isEqualTo(3);
        assertThat(tenth.of(31)).isEqualTo(4);
        assertThat(tenth.split(new long[] {55, 26, 19}, Comparator.naturalOrder()))
                .containsExactly(5, 3, 2);
    }
}
