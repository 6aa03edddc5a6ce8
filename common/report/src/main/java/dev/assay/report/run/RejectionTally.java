package dev.assay.report.run;

import dev.assay.report.Figures;
import dev.assay.report.run.RunSummary.Rejections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Rejections by reason. Reasons that differ only in their numbers or quotations count as one. */
final class RejectionTally {
    private static final int MOST_REASONS = 40;
    private static final int PLACES = 3;
    private static final String OTHERS = "Other reasons";
    private static final Pattern PARTICULARS = Pattern.compile("\\d[\\d,.]*|'[^']*'|\"[^\"]*\"");

    private final Map<String, Rejections> reasons = new LinkedHashMap<>();

    void add(String place, String reason) {
        String brief = Figures.excerpt(reason, 300);
        String kind = PARTICULARS.matcher(brief).replaceAll("#");
        boolean room = reasons.size() < MOST_REASONS || reasons.containsKey(kind);
        reasons.merge(
                room ? kind : OTHERS,
                new Rejections(room ? brief : OTHERS, 1, List.of(place)),
                (seen, next) -> new Rejections(
                        seen.reason(),
                        seen.count() + 1,
                        Stream.concat(seen.places().stream(), Stream.of(place))
                                .limit(PLACES)
                                .toList()));
    }

    List<Rejections> finish() {
        return reasons.values().stream()
                .sorted(Comparator.comparingLong(Rejections::count).reversed())
                .toList();
    }
}
