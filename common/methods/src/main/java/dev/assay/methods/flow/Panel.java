package dev.assay.methods.flow;

import dev.assay.methods.criteria.Criterion;
import java.util.List;
import java.util.concurrent.ExecutorService;

/** The workers, wherever they run. */
@FunctionalInterface
public interface Panel {
    record Question(Criterion.Described criterion, Texts texts) {}

    /** One opinion for each question, in the questions' order. */
    List<Opinion> judge(List<Question> questions) throws InterruptedException;

    /** Workers in this process, as many at once as {@code threads} runs. */
    static Panel of(LlmWorker worker, ExecutorService threads) {
        return questions ->
                Parallel.map(threads, questions, question -> worker.judge(question.criterion(), question.texts()));
    }
}
