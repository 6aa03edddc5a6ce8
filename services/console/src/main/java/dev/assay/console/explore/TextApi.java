package dev.assay.console.explore;

import static java.util.Objects.requireNonNullElse;

import dev.assay.console.http.Api;
import dev.assay.console.http.Refusal;
import dev.assay.console.live.LiveStream;
import dev.assay.console.runs.Runs;
import dev.assay.core.BadInput;
import dev.assay.core.Failure;
import dev.assay.core.Progress;
import dev.assay.core.Store;
import dev.assay.llm.LlmChoice;
import dev.assay.messages.Jobs;
import dev.assay.messages.critique.Critiques;
import dev.assay.messages.scoring.Score;
import dev.assay.messages.scoring.Scoring;
import dev.assay.methods.critique.Brief;
import dev.assay.methods.critique.Question;
import dev.assay.methods.critique.Setback;
import dev.assay.methods.critique.Submission;
import dev.assay.report.run.RunSummary.Reason;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The endpoints that take one text. */
public record TextApi(Runs runs, LiveStream stream, Jobs jobs, Store store, LlmChoice llm) {
    private static final int REASONS = 8;
    private static final String TASK = "Write a document that is worth learning from: correct, informative and clear.";

    /** Without {@code run}, the published model scores it. */
    record ToScore(String text, @Nullable Integer run) {}

    /** {@code reasons} are the largest of the score's contributions. */
    record Explanation(Score score, List<Reason> reasons) {}

    /** Without {@code question}, the text is judged as a document to learn from. */
    record ToCriticise(String text, @Nullable String question) {}

    /** {@code score} is from 1 to 10. */
    record Critique(double score, String critique) {}

    public void register(Api api) {
        api.post(
                "/api/score",
                "Score one text, with what moved the score.",
                ToScore.class,
                Explanation.class,
                this::score);
        api.post(
                "/api/critique",
                "Have the LLM criticise one text.",
                ToCriticise.class,
                Critique.class,
                this::criticise);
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

    private Critique criticise(ToCriticise request) {
        Question question = new Question(requireNonNullElse(request.question, TASK), null, null);
        Submission submission = new Submission(question, List.of(usable(request.text)));
        Critiques.Result result =
                jobs.call(Critiques.GRADE, Critiques.Request.of(submission, Brief.DEFAULT, llm), Progress.NONE);
        Setback.Cause setback = result.setback();
        if (setback != null) {
            throw new Failure("There is no critique: " + setback.reason() + " (" + setback.detail()
                    + "). Check the LLM, or try again.");
        }
        return new Critique(
                result.fields().path("score").asDouble(),
                result.fields().path("critique").asText());
    }

    private static String usable(String text) {
        if (text.isBlank()) {
            throw new BadInput("The text is blank. Paste one first.");
        }
        return text;
    }
}
