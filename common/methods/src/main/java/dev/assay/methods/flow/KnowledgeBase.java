package dev.assay.methods.flow;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.core.BadInput;
import dev.assay.core.EditedJson;
import dev.assay.llm.Template;
import dev.assay.methods.criteria.Criterion;
import dev.assay.methods.criteria.ReferenceCheckpoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Described criteria to try before the manager writes its own. */
public record KnowledgeBase(int version, List<Entry> criteria) {
    public static final int VERSION = 1;
    public static final KnowledgeBase EMPTY = of(List.of());

    /** The paper's bound on the Jaccard similarity of two entries' words. */
    public static final double NEAR_DUPLICATE = 0.3;

    private static final int MOST_ENTRIES = 10_000;
    private static final int LONGEST_DESCRIPTION = 20_000;
    private static final Map<String, String> SYNONYMS =
            Map.of("math", "maths", "mathematics", "maths", "reasoning", "logic", "chat", "dialogue", "prose", "web");
    private static final Pattern WORD = Pattern.compile("(?=(\\p{IsHan}{2}))|([\\p{L}\\p{N}&&[^\\p{IsHan}]]+)");

    /** An entry without domains belongs to all. */
    public record Entry(String name, String description, List<String> domains) {
        public Criterion.Described criterion() {
            return new Criterion.Described(name, description);
        }
    }

    /** Of entries with one name, the first counts. */
    public static KnowledgeBase of(List<Entry> entries) {
        Set<String> names = new HashSet<>();
        return new KnowledgeBase(
                VERSION,
                entries.stream().filter(entry -> names.add(key(entry.name()))).toList());
    }

    public static KnowledgeBase builtIn() {
        return parse(
                Template.resource(KnowledgeBase.class, "knowledge.json").text().getBytes(UTF_8),
                "The built-in knowledge base");
    }

    /** Reads a list of {@code {name, description}}, one such object a line, a criteria file or a CritiQ checkpoint. */
    public static KnowledgeBase parse(byte[] json, String source) {
        List<Entry> entries = new ArrayList<>();
        JsonNode tree = EditedJson.read(json, source);
        for (JsonNode value : tree.isArray() ? tree : List.of(tree)) {
            if (value.path("version").asInt() > VERSION) {
                throw new BadInput("A newer version of Assay wrote " + source + "; upgrade to read it.");
            }
            Iterable<JsonNode> listed = ReferenceCheckpoint.is(value)
                    ? ReferenceCheckpoint.bestVersions(value)
                    : value.has("criteria") ? value.path("criteria") : List.of(value);
            for (JsonNode entry : listed) {
                if (!entry.has("direction")) {
                    entries.add(entry(entry, source + ", entry " + (entries.size() + 1)));
                }
            }
        }
        if (entries.isEmpty() || entries.size() > MOST_ENTRIES) {
            throw new BadInput(
                    source + " holds " + entries.size() + " described criteria; give from 1 to " + MOST_ENTRIES + ".");
        }
        return of(entries);
    }

    private static Entry entry(JsonNode entry, String place) {
        for (String field : List.of("name", "description")) {
            JsonNode value = entry.path(field);
            if (!value.isTextual() || value.asText().isBlank() || value.asText().length() > LONGEST_DESCRIPTION) {
                throw new BadInput(
                        place + " needs a \"" + field + "\": text of 1 to " + LONGEST_DESCRIPTION + " characters.");
            }
        }
        return new Entry(
                entry.path("name").asText().strip(),
                entry.path("description").asText().strip(),
                entry.path("domains")
                        .valueStream()
                        .map(domain -> tag(domain.asText()))
                        .toList());
    }

    public KnowledgeBase plus(KnowledgeBase other) {
        return of(Stream.concat(criteria.stream(), other.criteria.stream()).toList());
    }

    /** The entries of a domain, if it is a list of domains that entries name; empty if it is free text. */
    public Optional<KnowledgeBase> tagged(String domain) {
        List<String> tags =
                Arrays.stream(domain.split(",", -1)).map(KnowledgeBase::tag).toList();
        if (!criteria.stream()
                .flatMap(entry -> entry.domains().stream())
                .toList()
                .containsAll(tags)) {
            return Optional.empty();
        }
        return Optional.of(of(criteria.stream()
                .filter(entry -> entry.domains().isEmpty() || !Collections.disjoint(entry.domains(), tags))
                .toList()));
    }

    /** Drops each entry that shares more than {@code similarity} of its words with one that is kept before it. */
    public KnowledgeBase withoutNearDuplicates(double similarity) {
        List<Set<String>> seen = new ArrayList<>();
        List<Entry> kept = new ArrayList<>();
        for (Entry entry : criteria) {
            Set<String> words = WORD.matcher((entry.name() + " " + entry.description()).toLowerCase(Locale.ROOT))
                    .results()
                    .map(found -> found.group(1) == null ? found.group(2) : found.group(1))
                    .collect(Collectors.toSet());
            if (seen.stream().noneMatch(other -> jaccard(words, other) > similarity)) {
                seen.add(words);
                kept.add(entry);
            }
        }
        return of(kept);
    }

    /** Names that differ only in case and spacing are one name. */
    static String key(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[\\s_-]+", " ").strip();
    }

    private static String tag(String domain) {
        return SYNONYMS.getOrDefault(key(domain), key(domain));
    }

    private static double jaccard(Set<String> first, Set<String> second) {
        long shared = first.stream().filter(second::contains).count();
        return shared == 0 ? 0 : (double) shared / (first.size() + second.size() - shared);
    }
}
