package dev.assay.methods.flow;

import dev.assay.llm.Answer;
import dev.assay.llm.Llm;
import dev.assay.llm.Prompt;
import dev.assay.llm.Template;
import dev.assay.llm.Usage;
import dev.assay.methods.criteria.Criterion;
import dev.assay.methods.criteria.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Judges texts under one described criterion. Safe for many threads. */
public final class LlmWorker {
    /** Below this many characters of a text, the fault lies with the server's context size. */
    static final int SHORTEST_CUT = 100;

    private final Llm llm;
    private final WorkerOptions options;

    public LlmWorker(Llm llm, WorkerOptions options) {
        this.llm = llm;
        this.options = options;
    }

    /** Texts that do not fit the model are cut until they do, and every order sees the same cut. */
    public Opinion judge(Criterion.Described criterion, Texts texts) throws InterruptedException {
        List<Answer<VerdictReply>> answers = new ArrayList<>();
        for (int limit = Math.min(options.textCharacters(), texts.longest()); ; limit /= 2) {
            int before = answers.size();
            for (Texts view : views(texts.cut(limit, options.prompts().phrase("cut")))) {
                Answer<VerdictReply> answer = ask(criterion, view);
                answers.add(answer);
                // After a failure or an unsure answer, a second call could not make a vote.
                if (verdict(answer).sign() == 0) {
                    break;
                }
            }
            if (!tooLong(answers.get(answers.size() - 1)) || limit / 2 < SHORTEST_CUT) {
                Usage usage = answers.stream().map(Answer::usage).reduce(Usage.NONE, Usage::plus);
                return conclude(answers.subList(before, answers.size()), limit < texts.longest(), usage);
            }
        }
    }

    static boolean tooLong(Answer<?> answer) {
        return answer instanceof Answer.Failed<?> failed && failed.fault() == Answer.Fault.TOO_LONG;
    }

    private List<Texts> views(Texts texts) {
        if (!texts.single() && options.zeroOne()) {
            return List.of(Texts.one(texts.a()), Texts.one(texts.b()));
        }
        return !texts.single() && options.bothOrders() ? List.of(texts, texts.swapped()) : List.of(texts);
    }

    private Opinion conclude(List<Answer<VerdictReply>> answers, boolean cut, Usage usage) {
        Answer<VerdictReply> first = answers.get(0);
        Answer<VerdictReply> last = answers.get(answers.size() - 1);
        if (answers.size() == 1 || verdict(last) == Verdict.FAILED) {
            return new Opinion(verdict(last), reason(last), false, cut, usage);
        }
        // Swapped texts, like a good text beside a bad one, agree on a winner by giving opposite answers.
        Verdict verdict = Opinion.compare(verdict(first), verdict(last));
        if (options.zeroOne()) {
            return new Opinion(verdict, "A: " + reason(first) + "\nB: " + reason(last), false, cut, usage);
        }
        String doubt = verdict == Verdict.UNSURE ? options.prompts().phrase("flipped") + " " : "";
        return new Opinion(verdict, doubt + reason(first), verdict(first) == verdict(last), cut, usage);
    }

    private Answer<VerdictReply> ask(Criterion.Described criterion, Texts texts) throws InterruptedException {
        Map<String, String> values = new HashMap<>();
        values.put("criterion", criterion.name());
        values.put("description", Template.quote("criterion", criterion.description()));
        if (texts.single()) {
            values.put("text", Template.quote("text", texts.a()));
        } else {
            values.put("A", Template.quote("text-A", texts.a()));
            values.put("B", Template.quote("text-B", texts.b()));
        }
        int room = options.reasonCharacters();
        String format = (texts.single() ? "check" : "compare") + (room > 0 ? "-format" : "-format-bare");
        Prompt prompt = options.prompts()
                .prompt(Prompts.Kind.WORKER, texts.single() ? Prompts.Kind.CHECK : Prompts.Kind.COMPARE, values, format)
                .withSchema(VerdictReply.schema(texts.single(), room))
                .withMaxTokens(room + 64);
        return llm.ask(prompt, reply -> VerdictReply.read(reply, texts));
    }

    private static Verdict verdict(Answer<VerdictReply> answer) {
        return answer instanceof Answer.Read<VerdictReply> read ? read.value().verdict() : Verdict.FAILED;
    }

    private static String reason(Answer<VerdictReply> answer) {
        return answer instanceof Answer.Read<VerdictReply> read
                ? read.value().reason()
                : ((Answer.Failed<VerdictReply>) answer).reason();
    }
}
