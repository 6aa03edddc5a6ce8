package dev.assay.messages.judge;

import dev.assay.messages.Operation;
import dev.assay.messages.Service;
import dev.assay.methods.criteria.Criterion;
import dev.assay.methods.flow.Opinion;
import dev.assay.methods.flow.Texts;
import java.util.Map;

/** Asks for one verdict under one described criterion, as mining does. {@code options} name a {@link WorkerBrief}. */
public record OpinionRequest(Criterion.Described criterion, Texts texts, Map<String, String> options) {
    public static final Operation<OpinionRequest, Opinion> OPERATION =
            new Operation<>(Service.JUDGE, "opinion", OpinionRequest.class, Opinion.class);
}
