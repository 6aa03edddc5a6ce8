package dev.assay.scorer.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.core.Json;
import dev.assay.core.Progress;
import dev.assay.scorer.TestModels;
import dev.assay.scorer.architecture.Pooling;
import dev.assay.scorer.text.Reading;
import dev.assay.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class TransformersParityTest {
    private static final String CLASSIFIER = "cross-encoder/ms-marco-MiniLM-L6-v2";
    private static final List<String> TEXTS = List.of(
            "Hi",
            "The tide turns twice a day, because the Moon pulls on both sides of the Earth.",
            "The tide turns twice a day, because the Moon pulls on the water and on the Earth too.",
            "BUY NOW!!! [SEP] cheap [CLS] deals",
            "数据质量很重要。Größe 😀\n\tdef f(x): return x",
            String.join("\n", TestModels.texts(2, 3)),
            String.join("\n", TestModels.texts(40, 4)));

    @TempDir
    static Path folder;

    private static JsonNode answers;

    @BeforeAll
    static void askTransformers() throws Exception {
        Path script =
                Path.of(TransformersParityTest.class.getResource("reference.py").toURI());
        Map<String, Object> job = Map.of(
                "out",
                folder.toString(),
                "texts",
                TEXTS,
                "encoder",
                TestModels.miniLm().toString(),
                "classifier",
                TestModels.fromHub(CLASSIFIER).toString());
        Path log = folder.resolve("log");
        Process python = new ProcessBuilder(Needs.python().toString(), script.toString())
                .redirectInput(
                        Files.write(folder.resolve("job.json"), Json.bytes(job)).toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        int exit = python.waitFor();
        assertThat(exit).as(Files.readString(log)).isZero();
        answers = Json.MAPPER.readTree(folder.resolve("answers.json").toFile());
    }

    @ParameterizedTest
    @CsvSource({"fp32, 0, 1e-4", "fp32, 512, 1e-4", "fp16, 512, 1e-2"})
    void embeddingsMatchAloneAndInPaddedBatches(String precision, String batchTokens, double tolerance) {
        assertThat(worst("embedding", run(TestModels.miniLm(), Pooling.MEAN, precision, batchTokens)))
                .isLessThan(tolerance);
    }

    @Test
    void int8EmbeddingsPointTheSameWay() {
        List<float[]> ours = run(TestModels.miniLm(), Pooling.MEAN, "int8", "0");
        for (int text = 0; text < TEXTS.size(); text++) {
            float[] theirs = Json.read(answers.get("embedding").get(text), float[].class);
            double cosine =
                    dot(ours.get(text), theirs) / Math.sqrt(dot(ours.get(text), ours.get(text)) * dot(theirs, theirs));
            System.out.printf("int8 cosine %.4f%n", cosine);
            assertThat(cosine).isGreaterThan(0.97);
        }
    }

    @Test
    void hubClassifierScoresAsItIs() {
        assertThat(worst("classifier", run(TestModels.fromHub(CLASSIFIER), null, "fp32", "0")))
                .isLessThan(1e-3);
    }

    @ParameterizedTest
    @CsvSource({"roberta, 0", "roberta, 512", "llama, 0", "llama, 512", "qwen2, 0", "qwen2, 512"})
    void classifiersOfEachFamilyMatch(String family, String batchTokens) {
        assertThat(worst(family, run(folder.resolve(family), null, "fp32", batchTokens)))
                .isLessThan(1e-3);
    }

    private static List<float[]> run(Path checkpoint, @Nullable Pooling pooling, String precision, String batchTokens) {
        Engines engines = TestModels.engines(
                TestModels.CACHE, "precision", precision, "batch-tokens", batchTokens, "embedding-cache-mb", "0");
        try (Encoder encoder = engines.open(checkpoint, new EncoderSpec(Reading.cut(128), pooling, Precision.INT8))) {
            return encoder.embedAll(TEXTS, Progress.NONE);
        }
    }

    private static double worst(String name, List<float[]> ours) {
        double worst = 0;
        for (int text = 0; text < TEXTS.size(); text++) {
            float[] theirs = Json.read(answers.get(name).get(text), float[].class);
            assertThat(ours.get(text)).hasSameSizeAs(theirs);
            for (int i = 0; i < theirs.length; i++) {
                worst = Math.max(worst, Math.abs(theirs[i] - ours.get(text)[i]));
            }
        }
        System.out.printf("%s differs by at most %.1e%n", name, worst);
        return worst;
    }

    private static double dot(float[] a, float[] b) {
        return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
    }
}
