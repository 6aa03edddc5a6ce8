package dev.assay.console.labelling;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.console.data.DataFolder;
import dev.assay.console.labelling.AnswerLog.Line;
import dev.assay.core.Json;
import dev.assay.files.Destination;
import dev.assay.files.Inputs;
import dev.assay.files.Labels;
import dev.assay.methods.pairs.Pair;
import dev.assay.methods.pairs.Pairings;
import dev.assay.methods.pairs.Side;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everyone's answers. The log is the record, and {@link #PAIRS_FILE} is written from it after every change. */
public final class Answers {
    public static final String PAIRS_FILE = "pairs.json";

    private static final String IMPORTED = "imported";

    private final DataFolder folder;
    private final InstantSource clock;
    private final AnswerLog log;
    /** By labeller and pair, oldest first. */
    private final Map<List<String>, Answer> answers = new LinkedHashMap<>();

    record Answer(String labeller, Question question, Choice choice) {}

    /** The decided pairs by key. No held-out pair shares a text with one that is learnt from. */
    public record Split(Map<String, Pair> learnt, Map<String, Pair> heldOut) {
        public Map<String, Pair> all() {
            Map<String, Pair> all = new LinkedHashMap<>(learnt);
            all.putAll(heldOut);
            return all;
        }
    }

    public Answers(DataFolder folder, InstantSource clock) {
        this.folder = folder;
        this.clock = clock;
        this.log = new AnswerLog(folder.resolve("answers.jsonl"), this::apply);
        if (!log.isEmpty()) {
            writePairs();
        } else if (Files.exists(folder.resolve(PAIRS_FILE))) {
            adopt(folder.resolve(PAIRS_FILE));
        }
    }

    /** Pairs that were there before the console are the user's: they count, and the file is kept as it was. */
    private void adopt(Path file) {
        try (Inputs inputs = Inputs.of(file)) {
            Labels labels = Labels.read(inputs);
            Destination.of(folder.resolve("pairs.imported.json")).writeWhole(Files.readAllBytes(file));
            List<Pair> pairs = labels.pairs().isEmpty() ? Pairings.of(labels.texts(), 0) : labels.pairs();
            save(pairs.stream()
                    .map(pair -> line(
                            IMPORTED,
                            new Question(Text.of(pair.a()), Text.of(pair.b()), false),
                            pair.answer() == Side.A ? Choice.A : Choice.B))
                    .toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A second answer of one person to one pair replaces the first. */
    synchronized void add(String labeller, Question question, Choice choice) {
        save(List.of(line(labeller, question, choice)));
    }

    /** Takes back this person's last answer, and gives the question as they saw it. */
    synchronized Optional<Question> undo(String labeller) {
        Optional<Question> last = answers.values().stream()
                .filter(answer -> answer.labeller.equals(labeller))
                .reduce((older, newer) -> newer)
                .map(Answer::question);
        last.ifPresent(question -> save(List.of(line(labeller, question, null))));
        return last;
    }

    synchronized List<Answer> all() {
        return List.copyOf(answers.values());
    }

    /** Every pair that somebody judged, in the order and with the sides of its first answer. */
    public synchronized List<LabelledPair> pairs() {
        Map<String, LabelledPair> pairs = new LinkedHashMap<>();
        for (Answer answer : answers.values()) {
            if (answer.choice != Choice.SKIP) {
                LabelledPair pair = pairs.computeIfAbsent(
                        answer.question.key(), key -> new LabelledPair(answer.question, new TreeMap<>()));
                boolean sameSides = pair.question().id().equals(answer.question.id());
                pair.choices().put(answer.labeller, sameSides ? answer.choice : answer.choice.swapped());
            }
        }
        return List.copyOf(pairs.values());
    }

    public Split split() {
        List<LabelledPair> pairs = pairs();
        Set<String> taught = pairs.stream()
                .map(LabelledPair::question)
                .filter(question -> !question.heldOut())
                .flatMap(question -> Stream.of(question.a().id(), question.b().id()))
                .collect(Collectors.toSet());
        Split split = new Split(new LinkedHashMap<>(), new LinkedHashMap<>());
        for (LabelledPair pair : pairs) {
            Question question = pair.question();
            if (!question.heldOut()) {
                pair.decided().ifPresent(decided -> split.learnt.put(question.key(), decided));
            } else if (!taught.contains(question.a().id())
                    && !taught.contains(question.b().id())) {
                pair.decided().ifPresent(decided -> split.heldOut.put(question.key(), decided));
            }
        }
        return split;
    }

    /** Writes pairs in CritiQ's format: one JSON list, here with a pair on each line. */
    public static void write(Path file, Collection<Pair> pairs) {
        String json = pairs.stream()
                .map(pair -> Json.text(Json.object()
                        .put("A", pair.a())
                        .put("B", pair.b())
                        .put("answer", pair.answer().name())))
                .collect(Collectors.joining(",\n", "[\n", "\n]\n"));
        Destination.of(file).writeWhole(json.getBytes(UTF_8));
    }

    private void save(List<Line> lines) {
        log.append(lines);
        lines.forEach(this::apply);
        writePairs();
    }

    private void writePairs() {
        write(
                folder.resolve(PAIRS_FILE),
                pairs().stream().flatMap(pair -> pair.decided().stream()).toList());
    }

    private Line line(String labeller, Question question, @Nullable Choice choice) {
        return new Line(
                DataFolder.VERSION,
                clock.instant().toString(),
                labeller,
                choice,
                question.heldOut(),
                question.a().content(),
                question.b().content());
    }

    private void apply(Line line) {
        Question question = new Question(Text.of(line.a()), Text.of(line.b()), line.heldOut());
        List<String> key = List.of(line.labeller(), question.key());
        answers.remove(key);
        Choice choice = line.answer();
        if (choice != null) {
            answers.put(key, new Answer(line.labeller(), question, choice));
        }
    }
}
