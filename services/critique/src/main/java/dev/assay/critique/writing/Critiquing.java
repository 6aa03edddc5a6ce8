package dev.assay.critique.writing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.core.BadInput;
import dev.assay.core.Json;
import dev.assay.llm.Llm;
import dev.assay.llm.LlmChoice;
import dev.assay.messages.critique.Critiques;
import dev.assay.methods.critique.Comparison;
import dev.assay.methods.critique.Critic;
import dev.assay.methods.critique.Effort;
import dev.assay.methods.critique.EvalInstruct;
import dev.assay.methods.critique.Grade;
import dev.assay.methods.critique.Question;
import dev.assay.methods.critique.Rework;
import dev.assay.methods.critique.Scale;
import dev.assay.methods.critique.Setback;
import dev.assay.methods.critique.Together;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Answers requests for critiques, from jobs and from the stream. */
final class Critiquing {
    private final Function<LlmChoice, Llm> llms;
    private final String ownModel;
    private final Together together;

    Critiquing(Function<LlmChoice, Llm> llms, String ownModel, Together together) {
        this.llms = llms;
        this.ownModel = ownModel;
        this.together = together;
    }

    Critiques.Result answer(RowTask task, Critiques.Request request) throws InterruptedException {
        Question question = request.submission().question();
        List<String> responses = request.submission().responses();
        int expected = task == RowTask.COMPARE ? 2 : 1;
        if (responses.size() != expected) {
            throw new BadInput(
                    "A request to " + task.id() + " takes " + expected + " responses, not " + responses.size() + ".");
        }
        Effort.Meter meter = new Effort.Meter();
        Critic critic = new Critic(meter.around(llms.apply(request.judge())), request.brief(), together);
        ObjectNode fields = Json.object();
        String replacement = null;
        try {
            switch (task) {
                case GRADE -> put(fields, critic.grade(question, responses.get(0)));
                case COMPARE -> put(fields, critic.compare(question, responses.get(0), responses.get(1)));
                case REVISE -> {
                    Rework rework =
                            critic.revise(question, responses.get(0), meter.around(llms.apply(request.writer())));
                    put(fields, rework, responses.get(0));
                    replacement = rework instanceof Rework.Better better ? better.text() : null;
                }
            }
        } catch (Setback setback) {
            return new Critiques.Result(Critiques.VERSION, Json.object(), null, setback.cause(), meter.total());
        }
        String judge =
                request.judge().model().isEmpty() ? ownModel : request.judge().model();
        fields.put("judge", judge).put("critique_version", Critiques.VERSION);
        return new Critiques.Result(Critiques.VERSION, fields, replacement, null, meter.total());
    }

    void instruct(Critiques.Request request, Consumer<Critiques.Paths> ended) throws InterruptedException {
        Effort.Meter meter = new Effort.Meter();
        new EvalInstruct(
                        meter.around(llms.apply(request.judge())),
                        meter.around(llms.apply(request.writer())),
                        request.brief(),
                        together)
                .run(
                        request.submission().question(),
                        request.submission().responses(),
                        outcome ->
                                ended.accept(new Critiques.Paths(Critiques.VERSION, List.of(outcome), meter.total())));
    }

    private static void put(ObjectNode fields, Grade grade) {
        fields.set("score", Scale.number(grade.score()));
        fields.put("critique", grade.critique());
        ObjectNode dimensions = fields.putObject("dimensions");
        grade.dimensions().forEach((name, score) -> dimensions.set(name, Scale.number(score)));
        fields.set(
                "scores", Json.tree(grade.scores().stream().map(Scale::number).toList()));
        fields.put("spread", grade.scores().size() > 1 ? grade.spread() : null);
    }

    private static void put(ObjectNode fields, Comparison comparison) {
        fields.set(
                "verdict",
                Json.tree(Optional.ofNullable(Comparison.verdict(comparison.forward(), comparison.backward()))));
        fields.put("critique", comparison.critique());
        fields.set("verdicts", Json.tree(Arrays.asList(comparison.forward(), comparison.backward())));
        fields.set("votes", Json.tree(comparison.votes()));
    }

    private static void put(ObjectNode fields, Rework rework, String response) {
        put(fields, rework instanceof Rework.Better better ? better.revised() : rework.original());
        ObjectNode revision = fields.putObject("revision");
        if (rework instanceof Rework.Better better) {
            revision.put("outcome", "replaced")
                    .set("score", Scale.number(better.revised().score()));
            revision.put("original_response", response)
                    .put("original_critique", rework.original().critique());
        } else if (rework instanceof Rework.NoBetter noBetter) {
            revision.put("outcome", "no_better")
                    .set("score", Scale.number(noBetter.revised().score()));
        } else if (rework instanceof Rework.Failed failed) {
            revision.put("outcome", "failed").put("reason", failed.cause().reason());
        } else {
            revision.put("outcome", "unneeded");
        }
        revision.set("original_score", Scale.number(rework.original().score()));
    }
}
