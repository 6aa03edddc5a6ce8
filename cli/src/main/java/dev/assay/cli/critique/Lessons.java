package dev.assay.cli.critique;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.core.Json;
import dev.assay.core.Sha256;
import dev.assay.files.Entry;
import dev.assay.files.Rejection;
import dev.assay.files.Row;
import dev.assay.files.RowWriter;
import dev.assay.messages.Outcome;
import dev.assay.messages.critique.Critiques;
import dev.assay.messages.training.Training;
import dev.assay.methods.critique.Effort;
import dev.assay.methods.critique.Lesson;
import dev.assay.methods.critique.Yield;
import dev.assay.report.Figures;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** Writes Eval-Instruct's lessons as chats, each once, and counts what every step dropped. */
final class Lessons {
    private final RowWriter rows;
    private final Set<UUID> written = new HashSet<>();
    private final Map<Lesson.Task, Long> tasks = new EnumMap<>(Lesson.Task.class);
    private final Map<Yield.Step, Map<String, Long>> dropped = new EnumMap<>(Yield.Step.class);
    private long read;
    private long pairs;
    private long keptPairs;
    private long repeats;

    Lessons(RowWriter rows) {
        this.rows = rows;
        Stream.of(Lesson.Task.values()).forEach(task -> tasks.put(task, 0L));
        Stream.of(Yield.Step.values()).forEach(step -> dropped.put(step, new TreeMap<>()));
    }

    Effort add(Entry<Item> entry, Outcome<Critiques.Taught> outcome) {
        read++;
        if (!(entry instanceof Entry.Accepted<Item> item)) {
            rows.reject(((Entry.Refused<Item>) entry).rejection());
            return Effort.NONE;
        }
        if (!(outcome instanceof Outcome.Done<Critiques.Taught> done)) {
            rows.reject(
                    new Rejection(entry.file(), entry.line(), ((Outcome.Rejected<Critiques.Taught>) outcome).reason()));
            return Effort.NONE;
        }
        Yield made = done.result().made();
        pairs += item.value().submission().responses().size() - 1;
        keptPairs += made.lessons().stream().anyMatch(Lesson::swapped) ? 1 : 0;
        made.lessons().forEach(lesson -> write(lesson, item));
        made.drops()
                .forEach(drop -> dropped.computeIfAbsent(drop.step(), step -> new TreeMap<>())
                        .merge(drop.reason(), 1L, Long::sum));
        if (made.lessons().isEmpty()) {
            Yield.Drop first = made.drops().get(0);
            rows.reject(new Rejection(
                    entry.file(), entry.line(), first.reason(), (name(first.step()) + " " + first.detail()).strip()));
        }
        return done.result().effort();
    }

    private void write(Lesson lesson, Entry.Accepted<Item> item) {
        if (!written.add(
                UUID.nameUUIDFromBytes(Json.bytes(List.of(lesson.path(), lesson.prompt(), lesson.critique()))))) {
            repeats++;
            return;
        }
        tasks.merge(lesson.task(), 1L, Long::sum);
        JsonNode id = item.value().row().get("id");
        rows.write(Row.EMPTY
                .with(
                        "messages",
                        List.of(
                                new Training.Turn("user", lesson.prompt()),
                                new Training.Turn("assistant", lesson.critique())))
                .with("task", lesson.task())
                .with("path", lesson.path())
                .with("swapped", lesson.swapped())
                .with("id", id.isValueNode() && !id.isNull() ? id.asText() : Long.toString(item.line()))
                .with(
                        "group",
                        Sha256.of(item.value().submission().question().text()).substring(0, 16))
                .with("version", Critiques.VERSION));
    }

    long read() {
        return read;
    }

    ObjectNode counts() {
        ObjectNode counts = Json.object()
                .put("version", Critiques.VERSION)
                .put("read", read)
                .put("written", rows.written())
                .put("rejected", rows.rejected())
                .put("pairs", pairs)
                .put("pairs_kept", keptPairs)
                .put("repeats", repeats);
        counts.set("tasks", Json.tree(tasks));
        return counts.set("dropped", Json.tree(dropped));
    }

    List<String> sentences(String file) {
        List<String> sentences = new ArrayList<>();
        sentences.add("Wrote " + Figures.count(rows.written(), "lesson") + " to " + file + "; "
                + Figures.count(keptPairs) + " of " + Figures.count(pairs, "pair") + " passed cross validation.");
        dropped.forEach((step, reasons) -> reasons.forEach((reason, count) ->
                sentences.add("Dropped at " + name(step) + ": " + Figures.count(count) + " (" + reason + ").")));
        if (rows.rejected() > 0) {
            sentences.add(Figures.count(rows.rejected(), "row") + " gave nothing: see " + file + ".rejected.jsonl.");
        }
        return sentences;
    }

    private static String name(Yield.Step step) {
        return Json.tree(step).asText();
    }
}
