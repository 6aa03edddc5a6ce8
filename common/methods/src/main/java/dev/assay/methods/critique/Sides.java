package dev.assay.methods.critique;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Rewrites a comparison for the two responses in the other order. */
public final class Sides {
    // "The answer 2" and "the output 1" are left alone: they are mostly results, not names.
    private static final Pattern MENTION = Pattern.compile(
            "(?<![A-Za-z])(?:(?i:assistant|response)|Answer|Output)[ _]?\\(?(?<side>[12AB])(?![\\dA-Za-z]|\\.\\d)"
                    + "|(?i:output )\\((?<small>[ab])\\)"
                    + "|(?:助手|回答) ?(?<han>[12AB]|[一二](?![般定些样直致下共开旦]))(?![\\dA-Za-z])"
                    + "|(?i:\\b(?<ordinal>first|second)(?= (?:assistant|response|answer)))"
                    + "|第(?<nth>[一二12])(?=[个位份](?:助手|回答|答案))"
                    + "|\\[\\[(?<mark>[AB])]]");
    private static final Map<String, String> OTHER =
            both("1", "2", "A", "B", "a", "b", "一", "二", "first", "second", "First", "Second", "FIRST", "SECOND");
    private static final Pattern BOTH =
            Pattern.compile("(?i)(?:assistants?|responses?|answers?|助手|回答) ?[12] ?(?:and|&|和|与|、) ?[12](?!\\d)");

    private Sides() {}

    /** Exchanges every mention of one response for the other. Doing it twice gives the critique back. */
    public static String swap(String critique) {
        StringBuilder swapped = new StringBuilder();
        Matcher both = BOTH.matcher(critique);
        int done = 0;
        for (Matcher mention = MENTION.matcher(critique); mention.find(); ) {
            if (both.region(mention.start(), critique.length()).lookingAt()) {
                continue;
            }
            int group = 1;
            while (mention.group(group) == null) {
                group++;
            }
            String side = mention.group(group);
            swapped.append(critique, done, mention.start(group)).append(OTHER.getOrDefault(side, side));
            done = mention.end(group);
        }
        return swapped.append(critique, done, critique.length()).toString();
    }

    private static Map<String, String> both(String... pairs) {
        return IntStream.range(0, pairs.length)
                .boxed()
                .collect(Collectors.toUnmodifiableMap(i -> pairs[i], i -> pairs[i ^ 1]));
    }
}
