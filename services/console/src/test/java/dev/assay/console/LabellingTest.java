package dev.assay.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.core.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LabellingTest {
    @TempDir
    Path folder;

    private TestConsole console;

    @BeforeEach
    void prepare() {
        console = new TestConsole(folder);
    }

    @AfterEach
    void stop() {
        console.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"chosen", "random"})
    void answersBecomePairsOfSimilarLengthWithShuffledSides(String order) throws IOException {
        console.settings.put("label-order", order);
        JsonNode standing =
                console.withCorpus(400).start().sampled().label("ann", 48).get("standing");

        List<JsonNode> pairs = console.read("pairs.json").valueStream().toList();
        assertThat(pairs).hasSize(48).allSatisfy(pair -> {
            assertThat(pair.fieldNames()).toIterable().containsExactly("A", "B", "answer");
            assertThat(pair.get("answer").asText()).isEqualTo(TestConsole.fewerDigits(pair));
            assertThat(pair.get("A").asText()).hasSameSizeAs(pair.get("B").asText());
        });
        assertThat(pairs.stream()
                        .filter(pair -> pair.get("answer").asText().equals("A"))
                        .count())
                .isBetween(12L, 36L);
        assertThat(pairs.stream().flatMap(pair -> Stream.of(pair.get("A"), pair.get("B"))))
                .doesNotHaveDuplicates();
        assertThat(standing.get("held_out").asInt()).isEqualTo(12);
        assertThat(standing.get("learnt").asInt()).isEqualTo(36);
        assertThat(standing.at("/accuracy/interval/0").asDouble()).isGreaterThan(0.5);
        assertThat(standing.at("/length/value").asDouble()).isEqualTo(0.5);
    }

    @Test
    void heldOutAnswersNeverTeachTheCriteria() throws IOException {
        JsonNode turn = console.withCorpus(400).start().sampled().next("ann");
        for (int i = 1; i <= 40; i++) {
            boolean first = TestConsole.fewerDigits(turn.get("pair")).equals("A");
            turn = console.answer("ann", turn.get("pair"), first == (i % 4 != 0) ? "A" : "B");
        }

        assertThat(turn.at("/standing/accuracy/value").asDouble()).isLessThan(0.2);
        assertThat(console.get("/api/criteria")
                        .json()
                        .at("/criteria/0/accuracy/value")
                        .asDouble())
                .isEqualTo(1);
    }

    @Test
    void aPairShownBeforeARestartCanBeAnsweredAfterItAndCountsOnce() throws IOException {
        JsonNode shown =
                console.withCorpus(100).start().sampled().label("ann", 3).get("pair");
        Files.writeString(console.data.resolve("answers.jsonl"), "{\"version\":1,\"labe", StandardOpenOption.APPEND);
        console.restart();

        console.answer("ann", shown, "B");
        console.answer("ann", shown, "B");
        console.restart();

        assertThat(console.next("ann").get("answered").asInt()).isEqualTo(4);
        assertThat(console.read("pairs.json").get(3).get("B")).isEqualTo(shown.get("B"));
    }

    @Test
    void anyMixOfAnswersUndosAndRestartsLeavesTheDecidedPairs() throws IOException {
        console.withCorpus(200).start().sampled();
        Random random = new Random(11);
        Deque<Map.Entry<JsonNode, String>> given = new ArrayDeque<>();
        for (int step = 0; step < 70; step++) {
            int action = random.nextInt(12);
            if (action == 0) {
                console.restart();
            } else if (action < 4 && !given.isEmpty()) {
                JsonNode again = console.post("/api/labels/undo", Map.of("labeller", "ann"))
                        .json();
                assertThat(again.get("pair")).isEqualTo(given.removeLast().getKey());
            } else {
                JsonNode pair = console.next("ann").get("pair");
                String answer = List.of("A", "B", "tie", "skip").get(random.nextInt(4));
                console.answer("ann", pair, answer);
                given.add(Map.entry(pair, answer));
            }
        }

        assertThat(console.read("pairs.json")
                        .valueStream()
                        .map(pair -> pair.get(pair.get("answer").asText())))
                .containsExactlyElementsOf(given.stream()
                        .map(entry -> entry.getKey().get(entry.getValue()))
                        .filter(Objects::nonNull)
                        .toList());
    }

    @Test
    void peopleGetTheirOwnPairsAndSomeInCommon() throws IOException {
        console.withCorpus(300).start().sampled();
        assertThat(console.next("ann").at("/pair/A"))
                .isNotIn(console.next("bo").at("/pair/A"), console.next("bo").at("/pair/B"));

        console.label("ann", 10);
        JsonNode turn = console.label("bo", 20);

        assertThat(turn.at("/agreement/0/pairs").asInt()).isEqualTo(4);
        assertThat(turn.at("/agreement/0/share").asDouble()).isEqualTo(1);
        assertThat(turn.get("pairs").asInt()).isEqualTo(26);
    }

    @Test
    void aPairOnWhichTwoPeopleDisagreeIsLeftOut() throws IOException {
        JsonNode pair = console.withCorpus(50).start().sampled().next("ann").get("pair");
        console.answer("ann", pair, "A");

        assertThat(console.answer("bo", pair, "B").at("/agreement/0/share").asDouble())
                .isZero();
        assertThat(console.read("pairs.json")).isEmpty();
    }

    @Test
    void aSmallCorpusRunsOutInsteadOfRepeating() throws IOException {
        JsonNode turn = console.withCorpus(6).start().sampled().next("ann");
        Set<String> seen = new HashSet<>();
        while (!turn.get("pair").isNull()) {
            assertThat(seen.add(turn.at("/pair/id").asText())).isTrue();
            turn = console.answer("ann", turn.get("pair"), "skip");
        }

        assertThat(seen).isNotEmpty();
        assertThat(turn.at("/corpus/phase").asText()).isEqualTo("ready");
    }

    @Test
    void aPairsFileThatWasThereIsAdoptedAndKept() throws IOException {
        String own = "[{\"A\": \"good\", \"B\": \"bad\", \"answer\": \"A\", \"note\": \"mine\"}]";
        Files.writeString(Files.createDirectories(console.data).resolve("pairs.json"), own);

        assertThat(console.withCorpus(50)
                        .start()
                        .sampled()
                        .label("ann", 1)
                        .get("pairs")
                        .asInt())
                .isEqualTo(2);
        assertThat(console.data.resolve("pairs.imported.json")).hasContent(own);
    }

    @Test
    void aDamagedOrNewerLogStopsTheStartAndIsLeftAlone() throws IOException {
        Path log = Files.createDirectories(console.data).resolve("answers.jsonl");
        Files.writeString(log, "{\"version\":1}\n");
        assertThatThrownBy(console::start).isInstanceOf(BadInput.class).hasMessageContainingAll("Line 1", "damaged");

        Files.writeString(log, "{\"version\":2}\n");
        assertThatThrownBy(console::start).hasMessageContaining("newer version");
        assertThat(log).hasContent("{\"version\":2}");
    }

    @Test
    void twoConsolesCannotShareAFolder() {
        console.start();
        assertThatThrownBy(new TestConsole(folder)::start).hasMessageContaining("Another console");
    }

    @Test
    void aCorpusIsChosenFromTheDataFolderAndRemembered() throws IOException {
        TestConsole.corpus(console.data.resolve("corpora/crawl.jsonl"), 20);
        Files.writeString(console.data.resolve("corpora/other.jsonl"), "{\"body\": \"one\"}\n");
        assertThat(console.start().next("ann").at("/corpus/phase").asText()).isEqualTo("none");

        console.post("/api/corpus", Map.of("name", "other.jsonl")).json();
        assertThat(console.sampled().next("ann").at("/corpus/problem").asText()).contains("--text-field");

        console.post("/api/corpus", Map.of("name", "crawl.jsonl")).json();
        console.sampled().restart();
        assertThat(console.next("ann").at("/corpus/documents").asInt()).isEqualTo(20);
    }
}
