package dev.assay.console.explore;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.console.explore.ScoreIndex.Item;
import dev.assay.console.http.Api;
import dev.assay.console.http.Refusal;
import dev.assay.console.runs.Run;
import dev.assay.console.runs.Runs;
import dev.assay.core.BadInput;
import dev.assay.methods.sampling.Budget;
import dev.assay.report.Charts;
import dev.assay.report.Charts.Bin;
import dev.assay.report.Figures;
import dev.assay.report.run.Mix;
import dev.assay.report.run.RowFields;
import dev.assay.report.run.RowFields.Scored;
import dev.assay.report.run.RunSummary.Group;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** The endpoints that try cuts on a run's scores. */
public final class ExploreApi {
    private static final int SOURCES = 12;
    private static final int DOCUMENTS = 6;
    private static final int EXCERPT = 3_000;

    /** Give {@code keep}, a fraction, or {@code cut}, the lowest z to keep. */
    record WhatIf(
            int id,
            @Nullable Double keep,
            @Nullable Double cut,
            @Nullable Double temperature) {}

    /** The same figures as the report draws them, as HTML. */
    record Drawings(String histogram, String sources, String lengths) {}

    /**
     * @param rows how many were scored; if that is more than {@code all} has, every count is of a sample
     * @param cut the z at which the top fraction {@code keep} ends
     */
    record Preview(
            long rows,
            double keep,
            double cut,
            Group all,
            List<Bin> histogram,
            List<Group> sources,
            List<Group> lengths,
            Drawings html) {}

    record Near(int id, double z) {}

    record ShownDocument(String id, String source, double z, double percentile, int characters, String excerpt) {}

    record Documents(List<ShownDocument> documents) {}

    private final Runs runs;
    private final RowFields fields;
    private final long seed;
    private @Nullable ScoreIndex index;
    private String indexed = "";

    public ExploreApi(Runs runs, RowFields fields, long seed) {
        this.runs = runs;
        this.fields = fields;
        this.seed = seed;
    }

    public void register(Api api) {
        api.get(
                "/api/runs/{id}/selection",
                "What a fraction and temperature would take.",
                WhatIf.class,
                Preview.class,
                this::preview);
        api.get(
                "/api/runs/{id}/documents",
                "The documents around a score.",
                Near.class,
                Documents.class,
                this::documents);
    }

    private Preview preview(WhatIf request) {
        if ((request.keep == null) == (request.cut == null)) {
            throw new BadInput("Give either \"keep\" or \"cut\".");
        }
        ScoreIndex scores = index(request.id);
        int size = scores.items().size();
        double keep = request.cut == null
                ? requireNonNull(request.keep)
                : fraction(Math.max(1, scores.above(request.cut)), size);
        double temperature = requireNonNullElse(request.temperature, 0.0);
        Run.checkSelection(keep, temperature);
        int count = (int) new Budget.Share(BigDecimal.valueOf(keep)).of(size);
        Mix mix = new Mix();
        scores.items().forEach(item -> mix.scored(item.source(), item.characters(), item.tokens(), item.z()));
        scores.take(count, temperature)
                .forEach(item -> mix.kept(item.source(), item.characters(), item.tokens(), item.z()));
        double cut = scores.items().get(count - 1).z();
        List<Group> sources = mix.sources(SOURCES);
        Drawings html = new Drawings(
                Charts.selection("All scores", "score (z)", mix.histogram(), OptionalDouble.of(cut))
                        .toString(),
                Mix.table("Source", sources, mix.all()).toString(),
                Mix.table("Characters", mix.lengths(), mix.all()).toString());
        return new Preview(scores.rows(), keep, cut, mix.all(), mix.histogram(), sources, mix.lengths(), html);
    }

    /** Rounded down, since a fraction of the documents is rounded up. */
    private static double fraction(int count, int size) {
        return BigDecimal.valueOf(count)
                .divide(BigDecimal.valueOf(size), 6, RoundingMode.FLOOR)
                .doubleValue();
    }

    private Documents documents(Near request) {
        ScoreIndex scores = index(request.id);
        List<Item> items = scores.items();
        int from = Math.max(0, Math.min(scores.above(request.z) - DOCUMENTS / 2, items.size() - DOCUMENTS));
        return new Documents(items.stream()
                .skip(from)
                .limit(DOCUMENTS)
                .map(scores::read)
                .map(ExploreApi::shown)
                .toList());
    }

    private static ShownDocument shown(Scored row) {
        return new ShownDocument(
                row.id(),
                row.source(),
                row.z(),
                row.percentile(),
                row.text().length(),
                Figures.excerpt(row.text().strip(), EXCERPT));
    }

    /** Only the run that was last looked at stays in memory. */
    private synchronized ScoreIndex index(int run) {
        Path file = runs.result(run, "scored.jsonl");
        String stamp =
                file + " " + file.toFile().lastModified() + " " + file.toFile().length();
        if (index == null || !stamp.equals(indexed)) {
            index = new ScoreIndex(file, fields, seed, ScoreIndex.MOST_ROWS);
            indexed = stamp;
        }
        if (index.items().isEmpty()) {
            throw Refusal.notNow("Run " + run + " scored no document. Its report says why.");
        }
        return index;
    }
}
