package dev.assay.critique;

import dev.assay.core.Json;
import dev.assay.core.Store;
import dev.assay.messages.Call;
import dev.assay.messages.Handler;
import dev.assay.messages.Outcome;
import dev.assay.messages.mining.MineRequest;
import dev.assay.messages.mining.Mined;
import dev.assay.methods.criteria.CriteriaSet;
import dev.assay.methods.criteria.CrossValidation;
import dev.assay.methods.criteria.MeasuredTrials;
import dev.assay.methods.criteria.Trial;
import dev.assay.methods.pairs.Pair;
import dev.assay.methods.pairs.Side;
import dev.assay.methods.statistics.Accuracy;
import java.util.ArrayList;
import java.util.List;

/** Tries measured and described criteria on human pairs, and chooses among them alike. */
final class Mining implements Handler<MineRequest, Mined> {
    /** Described criteria with their verdicts on every pair, and the model that gave them. */
    record Described(String llm, List<Trial> trials) {
        static final Described NONE = new Described("", List.of());
    }

    /** Where described criteria come from. */
    @FunctionalInterface
    interface Source {
        Described mine(MineRequest request, MineRequest.Examples examples, Call call) throws InterruptedException;
    }

    private final Store store;
    private final Source source;

    Mining(Store store, Source source) {
        this.store = store;
        this.source = source;
    }

    @Override
    public Outcome<Mined> handle(MineRequest request, Call call) throws InterruptedException {
        MineRequest.Examples examples = Json.read(store.get(request.examples()), MineRequest.Examples.class);
        Described described = source.mine(request, examples, call);
        List<Trial> trials = new ArrayList<>(described.trials());
        trials.addAll(MeasuredTrials.on(examples.pairs()));
        List<Side> answers = examples.pairs().stream().map(Pair::answer).toList();
        CriteriaSet criteria = CriteriaSet.of(
                answers.size(),
                described.llm(),
                request.vote(),
                request.choice().choose(trials, answers));
        Accuracy crossValidated = CrossValidation.of(trials, examples.pairs(), request.choice(), request.vote());
        return new Outcome.Done<>(new Mined(criteria, crossValidated));
    }
}
