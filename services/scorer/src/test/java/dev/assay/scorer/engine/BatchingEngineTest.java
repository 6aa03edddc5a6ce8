package dev.assay.scorer.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.files.Cursor;
import dev.assay.files.Document;
import dev.assay.files.DocumentFields;
import dev.assay.files.Inputs;
import dev.assay.scorer.TestModels;
import dev.assay.scorer.text.Reading;
import dev.assay.scorer.text.Tokenizer;
import dev.assay.scorer.text.Tokens;
import dev.assay.testing.Needs;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BatchingEngineTest {
    private final EngineMeters meters = EngineMeters.in(new SimpleMeterRegistry());
    private final List<Integer> batchTokens = new CopyOnWriteArrayList<>();

    @Test
    void everyWindowGetsItsOwnVectorFromBatchesWithinTheBudget() {
        int[] lengths = new Random(1).ints(2000, 1, 513).toArray();

        run(lengths, 4096, List.of(device(Integer.MAX_VALUE), device(Integer.MAX_VALUE)));

        assertThat(batchTokens).hasSizeLessThan(lengths.length / 4).allMatch(tokens -> tokens <= 4096);
    }

    @Test
    void loneTextLeavesAfterTheLongestWait() {
        run(new int[] {17}, 4096, List.of(device(Integer.MAX_VALUE)));

        assertThat(batchTokens).containsExactly(17);
    }

    @Test
    void batchThatRunsOutOfMemoryIsHalvedAndLaterOnesAreSmaller() {
        run(IntStream.generate(() -> 100).limit(800).toArray(), 4000, List.of(device(1000)));

        assertThat(batchTokens.stream().filter(tokens -> tokens > 1000))
                .isNotEmpty()
                .hasSizeLessThan(6);
    }

    @Test
    void textThatNeverFitsFailsWithTheRemedy() {
        assertThatThrownBy(() -> run(new int[] {500}, 4000, List.of(device(100))))
                .hasMessageContaining("too little memory for 500 tokens");
    }

    @Test
    void paddingStaysUnderFivePercentOnTheRealCorpus() {
        List<Integer> lengths = new ArrayList<>();
        try (Inputs corpus = Inputs.of(Needs.data("web-corpus/corpus.jsonl.gz"));
                Cursor<Document> documents = corpus.documents(DocumentFields.FOUND);
                Tokenizer tokenizer = Tokenizer.load(TestModels.miniLm(), TestModels.CACHE)) {
            documents.forEachRemaining(entry -> entry.handle(
                    document -> lengths.add(
                            tokenizer.read(document.text(), Reading.cut(512)).count()),
                    rejection -> {}));
        }

        run(lengths.stream().mapToInt(length -> length).toArray(), 32_768, List.of(device(Integer.MAX_VALUE)));

        double share = meters.padding().count()
                / batchTokens.stream().mapToInt(tokens -> tokens).sum();
        System.out.printf("Padding on the real corpus: %.2f%% in %d batches%n", 100 * share, batchTokens.size());
        assertThat(share).isLessThan(0.05);
        assertThat(batchTokens).hasSizeLessThan(lengths.size() / 10);
    }

    /** Queues everything before the devices start, and checks that each text gets its own answer. */
    private void run(int[] lengths, int budget, List<Device> devices) {
        try (BatchingEngine engine =
                new BatchingEngine(devices, budget, Duration.ofMillis(20), Runnable::run, meters)) {
            List<CompletableFuture<float[]>> vectors = new ArrayList<>();
            for (int text = 0; text < lengths.length; text++) {
                int[] ids = new int[lengths[text]];
                ids[0] = text;
                vectors.addAll(engine.run("", new Tokens(List.of(ids), ids.length, false)));
            }
            engine.start();
            for (int text = 0; text < lengths.length; text++) {
                assertThat(Pending.await(vectors.get(text))).containsExactly(text);
            }
        }
    }

    private Device device(int memory) {
        return new Device() {
            @Override
            public float[][] run(List<int[]> windows) {
                int tokens = windows.size()
                        * windows.stream().mapToInt(ids -> ids.length).max().orElseThrow();
                batchTokens.add(tokens);
                if (tokens > memory) {
                    throw new OutOfMemory(tokens, new IllegalStateException("out of memory"));
                }
                return windows.stream().map(ids -> new float[] {ids[0]}).toArray(float[][]::new);
            }

            @Override
            public void close() {}
        };
    }
}
