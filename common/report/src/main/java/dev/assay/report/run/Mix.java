package dev.assay.report.run;

import static dev.assay.report.Figures.count;
import static dev.assay.report.Figures.percent;

import dev.assay.report.Charts;
import dev.assay.report.Charts.Bin;
import dev.assay.report.Figures;
import dev.assay.report.Html;
import dev.assay.report.Table;
import dev.assay.report.run.RunSummary.Group;
import java.util.List;

/** What a selection does to a corpus, by score, source and length. A kept document is counted as scored too. */
public final class Mix {
    private final ScoreHistogram histogram = new ScoreHistogram();
    private final GroupTally sources = new GroupTally();
    private final GroupTally lengths = new GroupTally();

    public void scored(String source, int characters, long tokens, double z) {
        histogram.scored(z);
        sources.scored(source, tokens, z);
        lengths.scored(GroupTally.lengthOf(characters), tokens, z);
    }

    public void kept(String source, int characters, long tokens, double z) {
        histogram.kept(z);
        sources.kept(source, tokens);
        lengths.kept(GroupTally.lengthOf(characters), tokens);
    }

    public Group all() {
        return lengths.total();
    }

    public List<Bin> histogram() {
        return histogram.bins();
    }

    /** The largest sources, and one more group for the rest. */
    public List<Group> sources(int count) {
        return sources.largest(count);
    }

    public List<Group> lengths() {
        return lengths.byLength();
    }

    public static Html table(String heading, List<Group> groups, Group all) {
        Table table = new Table(
                heading, heading, "#Documents", "#Mean z", "#Kept", "Share kept", "#Part of the mix", "#Tokens kept");
        for (Group group : groups) {
            double share = (double) group.kept() / (double) group.documents();
            table.row(
                    group.name(),
                    count(group.documents()),
                    Figures.signed(group.meanZ(), 2),
                    count(group.kept()),
                    Html.of("span.whole", Charts.bar(share), " " + percent(share)),
                    percent((double) group.documents() / (double) all.documents()) + " → "
                            + percent((double) group.kept() / (double) all.kept()),
                    count(group.keptTokens()));
        }
        return table.html();
    }
}
