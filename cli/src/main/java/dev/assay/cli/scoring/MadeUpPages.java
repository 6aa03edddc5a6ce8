package dev.assay.cli.scoring;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** English-like texts with the lengths of a crawl, for timing where the user gives none. */
final class MadeUpPages {
    private static final double MEDIAN_WORDS = 270;
    private static final int MOST_WORDS = 20_000;
    private static final String[] WORDS =
            ("The harbour office opened in 1994, after the council had argued for years about"
                            + " who should pay for dredging the channel. Visitors can book a mooring online, and members get a"
                            + " discount of 15 percent.\nBecause the tide runs strongly near the eastern breakwater, we recommend"
                            + " that smaller boats arrive in the morning. Is there anything else that you would like to know?\n"
                            + "Our newsletter describes forthcoming maintenance, weather and racing results in more detail.")
                    .split(" ", -1);

    private MadeUpPages() {}

    static List<String> of(int count, long seed) {
        Random random = new Random(seed);
        return Stream.generate(() -> random.ints(
                                (long) Math.min(MOST_WORDS, 1 + MEDIAN_WORDS * Math.exp(random.nextGaussian())),
                                0,
                                WORDS.length)
                        .mapToObj(word -> WORDS[word])
                        .collect(Collectors.joining(" ")))
                .limit(count)
                .toList();
    }
}
