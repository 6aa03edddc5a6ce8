package dev.assay.methods.flow;

import dev.assay.core.Progress;
import dev.assay.methods.criteria.Criterion;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Has the manager pick the entries of a knowledge base that are worth trying. */
record Retrieval(Author author, MiningOptions options, Account account, Progress progress) {
    private static final int BATCH = 25;
    private static final int EXAMPLES = 3;

    List<Criterion.Described> pick(List<Criterion.Described> entries, List<Case> cases) throws InterruptedException {
        List<List<Criterion.Described>> batches = new ArrayList<>();
        for (int from = 0; from < entries.size(); from += BATCH) {
            batches.add(entries.subList(from, Math.min(entries.size(), from + BATCH)));
        }
        List<String> examples =
                cases.stream().limit(EXAMPLES).map(judged -> judged.texts().a()).toList();
        List<List<Criterion.Described>> picks = author.retrieve(batches, options.domain(), examples).stream()
                .flatMap(answer -> account.take(answer).stream())
                .toList();
        if (picks.size() < batches.size()) {
            progress.note("Part of the knowledge base was passed over. " + account.lastFailure());
        }
        // Each batch lists its best first, so the batches take turns.
        return IntStream.range(0, BATCH)
                .boxed()
                .flatMap(rank -> picks.stream()
                        .flatMap(batch -> batch.stream().skip(rank).limit(1)))
                .limit(options.knowledgeTries())
                .toList();
    }
}
