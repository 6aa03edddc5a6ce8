package dev.assay.cli.llm;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.cli.Invocation;
import dev.assay.core.Json;
import dev.assay.messages.Outcome;
import dev.assay.messages.Service;
import dev.assay.messages.judge.JudgeRequest;
import dev.assay.messages.mining.MineRequest;
import dev.assay.messages.mining.Mined;
import dev.assay.methods.criteria.CriteriaSet;
import dev.assay.methods.criteria.CriterionChoice;
import dev.assay.methods.criteria.Tally;
import dev.assay.methods.criteria.VoteRule;
import java.util.Iterator;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A command's way to the services that mine criteria and vote on pairs. */
public final class Flow {
    private static final int WINDOW = 512;

    /** What is judged. A single text has an empty {@code b}, and the verdict A then means that it is good. */
    public record Texts(String a, String b) {}

    private final Invocation invocation;
    private final Map<String, String> options;

    Flow(Invocation invocation, Map<String, String> options) {
        this.invocation = invocation;
        this.options = options;
    }

    /** Changes when the same examples could give other criteria. */
    public String miningFingerprint() {
        return new TreeMap<>(options).toString();
    }

    /** Changes when these criteria could give other votes. */
    public String judgingFingerprint(CriteriaSet criteria) {
        return criteria.describedVoters().isEmpty() ? "" : miningFingerprint();
    }

    /**
     * Called once, before any work. False means a dry run: return {@link #report} of an empty summary.
     *
     * @param toMine null if nothing will be mined
     * @param criteria null if they are still to be mined
     */
    public boolean approve(
            MineRequest.@Nullable Examples toMine, @Nullable CriteriaSet criteria, long pairsToJudge, long meanChars) {
        return true;
    }

    public Mined mine(MineRequest.Examples examples, CriterionChoice choice, VoteRule vote) {
        String stored = invocation.store().put(Json.bytes(examples));
        return invocation
                .jobs(Service.CRITIQUE, Service.JUDGE)
                .call(
                        MineRequest.OPERATION,
                        new MineRequest(stored, choice, vote, invocation.seed(), options),
                        invocation.progress());
    }

    /** Hands over each item's tally, in order. An item without texts gets its turn as a rejection. */
    public <T> void judge(
            CriteriaSet criteria,
            Iterator<T> items,
            Function<T, @Nullable Texts> texts,
            BiConsumer<T, Outcome<Tally>> tallies) {
        String stored = invocation.store().put(Json.bytes(criteria));
        Function<T, @Nullable JudgeRequest> request = item -> {
            Texts pair = texts.apply(item);
            return pair == null ? null : new JudgeRequest(pair.a(), pair.b(), stored, options);
        };
        invocation
                .jobs(Service.JUDGE)
                .each(JudgeRequest.OPERATION, items, request, WINDOW, invocation.progress(), tallies);
    }

    /** Adds what an LLM cost to a command's summary. */
    public ObjectNode report(ObjectNode summary) {
        return summary;
    }
}
