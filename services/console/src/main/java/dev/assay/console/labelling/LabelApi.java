package dev.assay.console.labelling;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.assay.console.data.DataFolder;
import dev.assay.console.http.Api;
import dev.assay.console.http.Download;
import dev.assay.console.http.Refusal;
import dev.assay.console.labelling.Corpus.CorpusStatus;
import dev.assay.core.BadInput;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The endpoints of the Label page. */
public record LabelApi(
        DataFolder folder, Corpus corpus, Answers answers, Questions questions, Supplier<Standing> standing) {
    private static final int LONGEST_NAME = 40;

    /** {@code available} are the names in {@code shelf}, the folder from which a corpus can be chosen. */
    record Corpora(CorpusStatus corpus, String shelf, List<String> available) {}

    record CorpusName(String name) {}

    record Labeller(String labeller) {}

    record Given(String labeller, String pair, Choice answer) {}

    record ShownPair(
            String id,
            @JsonProperty("A") String a,
            @JsonProperty("B") String b) {}

    /** {@code pair} is null when there is nothing to ask; {@code corpus} then tells why. */
    record Turn(
            @Nullable ShownPair pair,
            CorpusStatus corpus,
            long answered,
            int pairs,
            Standing standing,
            List<Agreement> agreement) {}

    public void register(Api api) {
        api.get("/api/corpus", "The corpus, and those that can be chosen.", Corpora.class, this::corpora);
        api.post("/api/corpus", "Choose a corpus in the data folder.", CorpusName.class, Corpora.class, this::choose);
        api.get(
                "/api/labels/next",
                "A person's next pair.",
                Labeller.class,
                Turn.class,
                who -> turn(name(who.labeller)));
        api.post("/api/labels", "Save an answer and get the next pair.", Given.class, Turn.class, this::answer);
        api.post("/api/labels/undo", "Take back a person's last answer.", Labeller.class, Turn.class, this::undo);
        api.get("/api/pairs.json", "The labelled pairs, in CritiQ's format.", Download.class, this::pairs);
    }

    private Corpora corpora() {
        return new Corpora(corpus.status(), folder.resolve(Corpus.SHELF).toString(), folder.list(Corpus.SHELF));
    }

    private Corpora choose(CorpusName chosen) {
        corpus.choose(chosen.name);
        questions.withdraw();
        return corpora();
    }

    private Turn answer(Given given) {
        questions.answer(name(given.labeller), given.pair, given.answer);
        return turn(name(given.labeller));
    }

    private Turn undo(Labeller who) {
        questions.undo(name(who.labeller));
        return turn(name(who.labeller));
    }

    private Turn turn(String labeller) {
        // Read first: a corpus that is ready has its sample, so a missing pair then means that none is left.
        CorpusStatus status = corpus.status();
        List<LabelledPair> pairs = answers.pairs();
        return new Turn(
                questions
                        .next(labeller)
                        .map(next -> new ShownPair(
                                next.id(), next.a().content(), next.b().content()))
                        .orElse(null),
                status,
                answers.all().stream()
                        .filter(answer -> answer.labeller().equals(labeller))
                        .count(),
                (int) pairs.stream().filter(pair -> pair.decided().isPresent()).count(),
                standing.get(),
                Agreement.among(pairs));
    }

    private Download pairs() {
        if (!folder.holds(folder.resolve(Answers.PAIRS_FILE))) {
            throw Refusal.notNow("There are no pairs yet. Label some first.");
        }
        return new Download(folder.resolve(Answers.PAIRS_FILE), "application/json");
    }

    private static String name(String given) {
        String name = given.strip();
        if (name.isEmpty() || name.length() > LONGEST_NAME) {
            throw new BadInput("A labeller's name has 1 to " + LONGEST_NAME + " characters.");
        }
        return name;
    }
}
