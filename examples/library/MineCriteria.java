import dev.assay.core.FolderStore;
import dev.assay.core.Json;
import dev.assay.core.Settings;
import dev.assay.llm.Llm;
import dev.assay.llm.LlmChoice;
import dev.assay.llm.LlmClients;
import dev.assay.methods.criteria.CriteriaSet;
import dev.assay.methods.criteria.CriterionChoice;
import dev.assay.methods.criteria.VoteRule;
import dev.assay.methods.flow.Author;
import dev.assay.methods.flow.CritiqFlow;
import dev.assay.methods.flow.KnowledgeBase;
import dev.assay.methods.flow.LlmWorker;
import dev.assay.methods.flow.MiningOptions;
import dev.assay.methods.flow.Panel;
import dev.assay.methods.flow.Start;
import dev.assay.methods.flow.WorkerOptions;
import dev.assay.methods.pairs.Pair;
import dev.assay.methods.pairs.Side;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Mines criteria without Kafka and prints criteria.json. Arguments: PAIRS.json LLM-URL MODEL STORE-FOLDER. */
public class MineCriteria {
    public static void main(String[] args) throws Exception {
        List<Pair> pairs = Json.MAPPER
                .readTree(Path.of(args[0]).toFile())
                .valueStream()
                .map(row -> new Pair(
                        row.path("A").asText(),
                        row.path("B").asText(),
                        Side.valueOf(row.path("answer").asText())))
                .toList();
        String key = System.getenv().getOrDefault("ASSAY_LLM_API_KEY", "");
        Settings settings = Settings.of(Map.of("llm-url", args[1], "llm-model", args[2], "llm-api-key", key));
        Llm llm = new LlmClients(settings, new FolderStore(Path.of(args[3])), new SimpleMeterRegistry())
                .open(LlmChoice.worker(settings));

        ExecutorService threads = Executors.newFixedThreadPool(16);
        try {
            Author manager = new Author(llm, WorkerOptions.DEFAULT, threads);
            Panel workers = Panel.of(new LlmWorker(llm, WorkerOptions.DEFAULT), threads);
            CriteriaSet criteria = new CritiqFlow(
                            manager, workers, MiningOptions.DEFAULT, Start.of(KnowledgeBase.builtIn()), 0)
                    .mine(pairs)
                    .criteria(args[2], CriterionChoice.DEFAULT, VoteRule.WEIGHTED);
            System.out.print(Json.pretty(criteria));
        } finally {
            threads.shutdown();
        }
    }
}
