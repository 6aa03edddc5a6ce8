package dev.assay.console.explore;

import com.fasterxml.jackson.core.JsonParser;
import dev.assay.core.Failure;
import dev.assay.core.Json;
import dev.assay.methods.sampling.Gumbel;
import dev.assay.methods.statistics.Moments;
import dev.assay.report.run.RowFields;
import dev.assay.report.run.RowFields.Scored;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** A run's scored rows by falling score. Past a bound it holds every second, fourth, … row, so memory stays the same. */
final class ScoreIndex {
    static final int MOST_ROWS = 200_000;

    /** {@code draw} is the hash that the row's noise comes from, and {@code offset} its place in the file. */
    record Item(double z, String source, int characters, long tokens, long draw, long offset) {}

    private final Path file;
    private final RowFields fields;
    private final List<Item> items;
    private long rows;

    ScoreIndex(Path file, RowFields fields, long seed, int capacity) {
        this.file = file;
        this.fields = fields;
        List<Item> read = new ArrayList<>();
        long stride = 1;
        try (JsonParser parser = Json.MAPPER.createParser(file.toFile())) {
            for (; parser.nextToken() != null; rows++) {
                if (rows % stride != 0) {
                    parser.skipChildren();
                    continue;
                }
                long offset = parser.currentTokenLocation().getByteOffset();
                Scored row = fields.read(parser.readValueAsTree());
                long draw = Gumbel.hash(Gumbel.hash(seed, row.id()), row.text());
                read.add(new Item(row.z(), row.source().intern(), row.text().length(), row.tokens(), draw, offset));
                if (read.size() > capacity) {
                    read = everyOther(read);
                    stride *= 2;
                }
            }
        } catch (IOException e) {
            throw damaged(e);
        }
        read.sort(Comparator.comparingDouble(Item::z).reversed());
        this.items = read;
    }

    private static List<Item> everyOther(List<Item> items) {
        List<Item> kept = new ArrayList<>();
        for (int i = 0; i < items.size(); i += 2) {
            kept.add(items.get(i));
        }
        return kept;
    }

    /** How many rows the file has. */
    long rows() {
        return rows;
    }

    List<Item> items() {
        return items;
    }

    /** How many items score at least this. */
    int above(double z) {
        return (int) items.stream().takeWhile(item -> item.z >= z).count();
    }

    /** What selection takes: the first {@code count} by falling key. */
    List<Item> take(int count, double temperature) {
        if (temperature == 0) {
            return items.subList(0, count);
        }
        Moments scores = new Moments();
        items.forEach(item -> scores.add(item.z));
        return items.stream()
                .map(item -> Map.entry(Gumbel.key(scores.standardise(item.z), temperature, item.draw), item))
                .sorted(Map.Entry.<Double, Item>comparingByKey().reversed())
                .limit(count)
                .map(Map.Entry::getValue)
                .toList();
    }

    Scored read(Item item) {
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(item.offset);
            return fields.read(Json.MAPPER.readTree(in));
        } catch (IOException e) {
            throw damaged(e);
        }
    }

    private Failure damaged(IOException cause) {
        return new Failure("Cannot read " + file + ". Remove it and start the run again.", cause);
    }
}
