package dev.assay.scorer.training;

import com.fasterxml.jackson.databind.MappingIterator;
import dev.assay.core.Json;
import dev.assay.core.Store;
import dev.assay.messages.training.Training;
import dev.assay.messages.training.Training.Preference;
import dev.assay.methods.statistics.Accuracy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** What a scorer learns from: distinct texts, and pairs of them. */
record PairSet(List<String> texts, PairSplit split) {
    static PairSet read(Training.ScorerRequest request, Store store) {
        Training.Pairs pairs = Json.read(store.get(request.pairs()), Training.Pairs.class);
        PairSplit split =
                PairSplit.of(pairs, request.recipe().heldOut(), request.recipe().seed());
        return new PairSet(lines(store.file(request.texts()), String.class), split);
    }

    static <T> List<T> lines(Path file, Class<T> type) {
        try (MappingIterator<T> values = Json.MAPPER.readerFor(type).readValues(file.toFile())) {
            return values.readAll();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The places of the texts of some pairs, in order. */
    static int[] places(List<Preference> pairs) {
        return pairs.stream()
                .flatMapToInt(PairSplit::documents)
                .distinct()
                .sorted()
                .toArray();
    }

    /** How often these rewards order the held-out pairs as they are labelled; null if none are held out. */
    @Nullable
    Double agreement(IntToDoubleFunction reward) {
        double[] leads = split.heldOut().stream()
                .mapToDouble(pair -> reward.applyAsDouble(pair.better()) - reward.applyAsDouble(pair.worse()))
                .toArray();
        return leads.length == 0 ? null : Accuracy.ofLeads(leads).value();
    }
}
