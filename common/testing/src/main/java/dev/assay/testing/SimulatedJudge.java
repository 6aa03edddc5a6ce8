package dev.assay.testing;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A simulated LLM, and the world that it judges, for a {@link FakeLlm}. It shows that the flow's machinery works, and
 * nothing about a real model.
 *
 * <p>A text has six traits, each from 0 to 4. People prefer the text with more of the two {@link #PLANTED} ones. As a
 * worker the model weighs the traits that a description names, leans towards the first text, and is noisy. Given none,
 * it follows a taste of its own. As a manager it sees only its prompt, and overlooks the planted traits until it reflects on a mistake.
 */
public final class SimulatedJudge implements FakeLlm.Script {
    public static final List<String> PLANTED = List.of("sources", "samples");
    public static final List<String> TRAITS = List.of("sources", "samples", "humour", "manners", "colour", "slogans");

    private static final List<String> SURFACE = TRAITS.subList(PLANTED.size(), TRAITS.size());
    private static final List<String> OWN_TASTE = List.of("sources", "manners", "colour");
    private static final List<String> FILLERS = List.of("weather", "cartons", "tables", "bottles", "gravel", "mittens");
    private static final int LEVELS = 4;
    private static final double POSITION_BIAS = 0.3;
    private static final double NOISE = 0.4;
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Pairs as a pairs file holds them: {@code A}, {@code B} and {@code answer}. */
    public static List<Map<String, String>> pairs(int count, long seed) {
        Random random = new Random(seed);
        List<Map<String, String>> pairs = new ArrayList<>();
        while (pairs.size() < count) {
            String a = text(random);
            String b = text(random);
            double lead = level(a, PLANTED) - level(b, PLANTED);
            if (lead != 0) {
                pairs.add(new TreeMap<>(Map.of("A", a, "B", b, "answer", lead > 0 ? "A" : "B")));
            }
        }
        return pairs;
    }

    /** Lines of a corpus in JSONL. */
    public static List<String> corpus(int count, long seed) {
        Random random = new Random(seed);
        return IntStream.range(0, count)
                .mapToObj(
                        row -> JSON.createObjectNode().put("text", text(random)).toString())
                .toList();
    }

    /** Traits take the place of other words, so they leave a text's length alone. */
    public static String text(Random random) {
        List<String> words = new ArrayList<>();
        for (int trait = 0; trait < TRAITS.size(); trait++) {
            int level = random.nextInt(LEVELS + 1);
            words.addAll(Collections.nCopies(level, TRAITS.get(trait)));
            words.addAll(Collections.nCopies(LEVELS - level, FILLERS.get(trait)));
        }
        Collections.shuffle(words, random);
        return "This page has " + String.join(", ", words) + ".";
    }

    public static boolean good(String text) {
        return level(text, PLANTED) > LEVELS / 2.0;
    }

    public static List<String> traitsIn(String description) {
        return TRAITS.stream().filter(description::contains).toList();
    }

    @Override
    public FakeLlm.Response answer(FakeLlm.Request request) {
        Random random =
                new Random(new SplittableRandom(request.body().toString().hashCode()).nextLong());
        return FakeLlm.Response.text(JSON.valueToTree(reply(request, random)).toString());
    }

    private static Map<String, Object> reply(FakeLlm.Request request, Random random) {
        String prompt = request.text();
        if (prompt.contains("\"relevant\"")) {
            return Map.of("relevant", List.of(1 + random.nextInt(3)));
        }
        if (prompt.contains("\"criteria\"")) {
            return Map.of("criteria", propose(request, random));
        }
        if (prompt.contains("\"description\"")) {
            return Map.of("description", rewrite(request));
        }
        return prompt.contains("\"lesson\"") ? Map.of("lesson", lesson(request, random)) : judge(request, random);
    }

    private static Map<String, Object> judge(FakeLlm.Request request, Random random) {
        List<String> named = traitsIn(request.quoted("criterion").orElseThrow());
        boolean single = request.quoted("text").isPresent();
        double lead = lead(request, named.isEmpty() ? OWN_TASTE : named)
                + (single ? 0 : POSITION_BIAS)
                + NOISE * random.nextGaussian();
        List<String> words = single ? List.of("yes", "no") : List.of("A", "B");
        return new TreeMap<>(Map.of(
                "reason",
                "I weighed " + named + ".",
                "answer",
                Math.abs(lead) < 0.1 ? "unsure" : words.get(lead > 0 ? 0 : 1)));
    }

    /** What the preferred text has more of, and less of. A first explanation notices one thing, and only on the surface. */
    private static String lesson(FakeLlm.Request request, Random random) {
        int side = Pattern.compile("text A to be the better|to be good|文本 A 更好")
                        .matcher(request.text())
                        .find()
                ? 1
                : -1;
        List<String> more = new ArrayList<>(SURFACE.stream()
                .filter(trait -> side * lead(request, List.of(trait)) > 0)
                .toList());
        if (request.quoted("criterion").isEmpty()) {
            Collections.shuffle(more, random);
            return "It has more " + more.stream().limit(1).toList() + ".";
        }
        return TRAITS.stream()
                .map(trait -> trait + " " + Math.round(side * lead(request, List.of(trait))))
                .collect(Collectors.joining(", ", "The better text leads by: ", "."));
    }

    /** Vague first drafts: each bundles two things that the explanations mention. */
    private static List<Map<String, String>> propose(FakeLlm.Request request, Random random) {
        Matcher count = Pattern.compile("(?:Write|请写出) (\\d+)").matcher(request.text());
        List<String> mentioned = traitsIn(request.quoted("explanations").orElse(""));
        List<String> traits = new ArrayList<>(mentioned.size() < 2 ? SURFACE : mentioned);
        return IntStream.range(0, count.find() ? Integer.parseInt(count.group(1)) : 1)
                .mapToObj(i -> {
                    Collections.shuffle(traits, random);
                    return Map.of(
                            "name", "draft " + random.nextInt(100_000), "description", describe(traits.subList(0, 2)));
                })
                .toList();
    }

    /** Drops the trait that misled most, and takes up the one that would have helped most. */
    private static String rewrite(FakeLlm.Request request) {
        Map<String, Integer> leads = new TreeMap<>();
        Pattern.compile("(\\w+) (-?\\d)[,.]")
                .matcher(request.quoted("lessons").orElse(""))
                .results()
                .forEach(found -> leads.merge(found.group(1), Integer.parseInt(found.group(2)), Integer::sum));
        Comparator<String> byLead = Comparator.comparing(trait -> leads.getOrDefault(trait, 0));
        Set<String> traits = new TreeSet<>(traitsIn(request.quoted("criterion").orElseThrow()));
        traits.stream().min(byLead).ifPresent(traits::remove);
        traits.add(Collections.max(TRAITS, byLead));
        return describe(traits);
    }

    private static String describe(Collection<String> traits) {
        return "A better text has more " + String.join(" and ", traits) + ".";
    }

    /** Of text A over text B, or of a single text over an average one. */
    private static double lead(FakeLlm.Request request, List<String> traits) {
        return request.quoted("text")
                .map(text -> level(text, traits) - LEVELS / 2.0)
                .orElseGet(() -> level(request.quoted("text-A").orElseThrow(), traits)
                        - level(request.quoted("text-B").orElseThrow(), traits));
    }

    private static double level(String text, List<String> traits) {
        return traits.stream()
                .mapToInt(trait -> text.split(trait, -1).length - 1)
                .average()
                .orElse(0);
    }
}
