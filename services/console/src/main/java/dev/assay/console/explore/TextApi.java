package dev.assay.console.explore;

import static java.util.Objects.requireNonNullElse;

import dev.assay.console.http.Api;
import dev.assay.console.http.Refusal;
import dev.assay.console.live.LiveStream;
import dev.assay.console.runs.Runs;
import dev.assay.core.BadInput;
import dev.assay.core.Progress;
import dev.assay.core.Store;
import dev.assay.llm.LlmChoice;
import dev.assay.messages.Jobs;
import dev.assay.messages.scoring.Score;
import dev.assay.messages.scoring.Scoring;
import dev.assay.report.run.RunSummary.Reason;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The endpoints that take one text. */
public record TextApi(Runs runs, LiveStream stream, Jobs jobs, Store store, LlmChoice llm) {
    private static final int REASONS = 8;

    /** Without {@code run}, the published model scores it. */
    record ToScore(String text, @Nullable Integer run) {}

    /** {@code reasons} are the largest of the score's contributions. */
    record Explanation(Score score, List<Reason> reasons) {}

    public void register(Api api) {
        api.post(
                "/api/score",
                "Score one text, with what moved the score.",
                ToScore.class,
                Explanation.class,
                this::score);
    }

    private Explanation score(ToScore request) {
        String text = usable(request.text);
        String model = request.run != null
                ? runs.model(request.run, store)
                : stream.model()
                        .orElseThrow(() -> Refusal.notNow("No model is published. Finish a run, or publish a model."));
        Scoring.Result result = jobs.call(
                        Scoring.SCORE, new Scoring.Texts(model, List.of(text), true, false), Progress.NONE)
                .results()
                .get(0);
        Score score = result.score();
        if (score == null) {
            throw new BadInput("This text cannot be scored: " + result.reason());
        }
        return new Explanation(score, Reason.strongest(requireNonNullElse(score.contributions(), Map.of()), REASONS));
    }

    private static String usable(String text) {
        if (text.isBlank()) {
            throw new BadInput("The text is blank. Paste one first.");
        }
        return text;
    }
}
