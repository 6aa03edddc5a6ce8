package dev.assay.methods.critique;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.core.Json;
import dev.assay.llm.JsonReply;
import dev.assay.llm.Prompt;
import dev.assay.llm.Template;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every prompt about one question. The fixed instructions come first, where a server can cache them. */
final class Prompts {
    private static final String CRITIQUE = "critique";

    private final Brief brief;
    private final Question question;
    private final Language language;
    private final QuestionKind kind;
    private final Rubric rubric;
    private final Wording wording;

    Prompts(Brief brief, Question question) {
        this.brief = brief;
        this.question = question;
        language = brief.style() == Brief.Style.CRITIQUELLM
                ? Language.ZH
                : Objects.requireNonNullElseGet(brief.language(), () -> Language.of(question.text()));
        kind = QuestionKind.of(question.category());
        rubric = Objects.requireNonNullElseGet(brief.rubric(), () -> Rubric.of(kind, language));
        wording = Wording.of(language);
    }

    Language language() {
        return language;
    }

    boolean referenced() {
        return question.reference() != null;
    }

    Rubric rubric() {
        return rubric;
    }

    /** A grading of one response, or a comparison of two. */
    Prompt judge(List<String> responses) {
        return switch (brief.style()) {
            case FULL -> structured(responses.size() == 1 ? "grade" : "compare", responses, "");
            case SHORT -> Prompt.of("", shortForm(responses)).withReminder(wording.say("reminder"));
            case CRITIQUELLM -> Prompt.of("", releasedForm(responses)).withReminder(wording.say("reminder"));
        };
    }

    /** What a trained critic is asked, in training and in use. */
    String shortForm(List<String> responses) {
        return wording.say(responses.size() == 1 ? "short.grade" : "short.compare", values()) + "\n\n"
                + material(responses);
    }

    /** P2P: two gradings become a comparison. */
    Prompt merge(List<String> responses, List<Reading.Read<Marks>> gradings) {
        return structured(
                "merge",
                responses,
                quoted("grading-1", retold(gradings.get(0))) + "\n\n" + quoted("grading-2", retold(gradings.get(1))));
    }

    /** R2RF for a grading. The question must be without its reference. */
    Prompt rewriteGrading(String response, Reading.Read<Marks> grading) {
        return structured("rewrite", List.of(response), quoted("draft", retold(grading)));
    }

    /** R2RF for a comparison. The question must be without its reference. */
    Prompt rewriteComparison(List<String> responses, Reading.Read<Preference> comparison) {
        String verdict = wording.say(
                "retold.verdict", Map.of("verdict", comparison.value().label(language)));
        return structured("rewrite", responses, quoted("draft", comparison.argument() + "\n\n" + verdict));
    }

    Prompt revise(String response, String critique) {
        return Prompt.of(
                        "",
                        wording.say("revise") + "\n\n" + material(List.of(response)) + "\n\n"
                                + quoted(CRITIQUE, critique))
                .withMaxTokens(2048)
                .withReminder(wording.say("reminder.answer"));
    }

    /** The question itself, for a pseudo reference. */
    Prompt answer() {
        return Prompt.of("", question.text()).withMaxTokens(2048).withReminder(wording.say("reminder.answer"));
    }

    /** The texts of other people's that a prompt about these responses holds. */
    List<String> texts(List<String> responses) {
        return Stream.of(
                        Stream.of(question.text(), question.reference()),
                        responses.stream(),
                        rubric.dimensions().stream().map(Rubric.Dimension::description))
                .flatMap(Function.identity())
                .filter(Objects::nonNull)
                .toList();
    }

    private Prompt structured(String task, List<String> responses, String more) {
        boolean grading = responses.size() == 1;
        String format = wording.say(grading ? "format.grade" : "format.compare", values());
        String text = Stream.of(wording.say(task, values()), wording.say("guard"), material(responses), more, format)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n\n"));
        return Prompt.of("", text)
                .withSchema(grading ? gradingSchema() : comparisonSchema())
                .withMaxTokens(Math.max(1024, 128 * rubric.dimensions().size()))
                .withReminder(wording.say("reminder"));
    }

    private Map<String, String> values() {
        boolean ten = brief.scale().equals(Scale.TEN);
        String bands = ten ? (referenced() ? "bands.referenced" : "bands.free") : "bands.other";
        return Map.of(
                "kind", kind.label(language),
                "least", Integer.toString(brief.scale().least()),
                "most", Integer.toString(brief.scale().most()),
                "dimensions",
                        rubric.dimensions().stream()
                                .map(dimension -> "- " + dimension.name() + ": " + dimension.description())
                                .collect(Collectors.joining("\n")),
                "keys", rubric.names().stream().map(Json::text).collect(Collectors.joining(", ")),
                "weights", wording.say(brief.rubric() == null ? "weights.built-in" : "weights.own"),
                "bands", wording.say(bands),
                "basis", wording.say(referenced() ? "basis.referenced" : "basis.free"));
    }

    private String material(List<String> responses) {
        List<String> parts = new ArrayList<>(List.of(quoted("question", question.text())));
        if (question.reference() != null) {
            parts.add(quoted("reference", question.reference()));
        }
        for (int i = 0; i < responses.size(); i++) {
            parts.add(quoted(responses.size() == 1 ? "response" : "response-" + (i + 1), responses.get(i)));
        }
        return String.join("\n\n", parts);
    }

    private String quoted(String label, String text) {
        return wording.say("label." + label) + "\n" + Template.quote(label, text);
    }

    /** Scores are put in words, so that a reply which keeps them is not taken for an echo of the prompt. */
    private String retold(Reading.Read<Marks> grading) {
        String marks = grading.value().dimensions().entrySet().stream()
                .map(mark -> mark.getKey() + " = " + Scale.number(mark.getValue()) + "; ")
                .collect(Collectors.joining());
        String overall = Scale.number(grading.value().overall()).toString();
        return grading.argument() + "\n\n" + wording.say("retold.scores", Map.of("marks", marks, "overall", overall));
    }

    /** The released model knows only these markers. Any inside a text are respelt, so that they end no section. */
    private String releasedForm(List<String> responses) {
        List<String> parts =
                new ArrayList<>(List.of("[" + kind.label(language) + "]", "用户的提问：" + unmarked(question.text())));
        if (question.reference() != null) {
            parts.add(section("参考答案", question.reference()));
        }
        for (int i = 0; i < responses.size(); i++) {
            parts.add(section("助手" + (responses.size() == 1 ? "" : i + 1) + "的答案", responses.get(i)));
        }
        return String.join("\n", parts);
    }

    private static String section(String name, String text) {
        return "[" + name + "开始]\n" + unmarked(text) + "\n[" + name + "结束]";
    }

    private static String unmarked(String text) {
        return text.replaceAll("\\[((?:参考|助手[12]?的)答案(?:开始|结束))]", "($1)");
    }

    private ObjectNode gradingSchema() {
        ObjectNode score = Json.object().put("type", "integer");
        score.set(
                "enum",
                Json.tree(IntStream.rangeClosed(
                                brief.scale().least(), brief.scale().most())
                        .toArray()));
        ObjectNode properties = Json.object().set(CRITIQUE, JsonReply.string());
        rubric.names().forEach(name -> properties.set(name, score));
        return JsonReply.object(properties.set(Marks.key(language), score));
    }

    private ObjectNode comparisonSchema() {
        String[] verdicts =
                Stream.of(Preference.values()).map(side -> side.label(language)).toArray(String[]::new);
        ObjectNode properties = Json.object().set(CRITIQUE, JsonReply.string());
        return JsonReply.object(properties.set(Preference.key(language), JsonReply.string(verdicts)));
    }
}
