package dev.assay.cli.scoring;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.cli.AssayCommand;
import dev.assay.cli.Invocation;
import dev.assay.core.BadInput;
import dev.assay.core.Setting;
import dev.assay.files.Destination;
import dev.assay.files.Inputs;
import dev.assay.messages.Service;
import dev.assay.scorer.engine.EngineSettings;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code assay score}. */
@Command(
        name = "score",
        description = "Add a model's score to every document.",
        footer = {
            "%nExamples:",
            "  assay score --model out/model --corpus crawl.jsonl.gz --out scored.jsonl",
            "  assay score --model out/model --corpus crawl/ --out scored/ --share 2/8",
            "%nTo score faster, make a fast tier or a cascade with assay distil."
        })
public final class ScoreCommand extends AssayCommand {
    @Mixin
    private ModelOptions model = new ModelOptions();

    @Mixin
    private CorpusOptions corpus = new CorpusOptions();

    @Mixin
    private ScoreStage stage = new ScoreStage();

    @Option(
            names = "--out",
            required = true,
            paramLabel = "FILE",
            description = "The scored rows. A folder, or a name that ends in /, gets a file for each input.")
    private String out = "";

    @Option(names = "--scores-only", description = "Write only the id, the reward and assay.")
    private boolean scoresOnly;

    @Option(
            names = "--share",
            paramLabel = "K/N",
            description = "Into a folder, score only every Nth file, starting with the Kth.")
    private String share = "1/1";

    @Option(names = "--shard-rows", paramLabel = "N", description = "Split the output into files of N rows.")
    private int shardRows;

    @Option(
            names = "--dolma",
            paramLabel = "NAME",
            description = "Write Dolma attributes of this name instead of rows.")
    private @Nullable String dolma;

    @Override
    protected List<Setting> settings() {
        return EngineSettings.ALL;
    }

    @Override
    protected ObjectNode run(Invocation invocation) {
        stage.check();
        Share mine = Share.parse(share);
        try (Inputs inputs = corpus.open(invocation)) {
            ScoreJob.Result result = ScoredFolder.isMeant(out) && dolma == null
                    ? intoFolder(invocation, inputs, mine)
                    : intoFile(invocation, inputs, mine);
            invocation.say(sentence(result.total()));
            return result.summary();
        }
    }

    private ScoreJob.Result intoFile(Invocation invocation, Inputs inputs, Share mine) {
        if (mine.count() > 1) {
            throw new BadInput(
                    "--share writes a file of rows for each input. Give --out a folder, ending in /, and no --dolma.");
        }
        if (dolma != null && scoresOnly) {
            throw new BadInput("Dolma attributes hold only scores already. Leave --scores-only out.");
        }
        Destination file = Destination.of(out, invocation.settings()).inShardsOf(shardRows);
        if (dolma != null) {
            file = file.asDolmaAttributes(dolma, inputs, corpus.fields(), stage.rewardField());
        }
        ScoreJob.Task task = new ScoreJob.Task(inputs, file.protecting(inputs), tally -> {});
        return job(invocation, inputs).run(List.of(task));
    }

    private ScoreJob.Result intoFolder(Invocation invocation, Inputs inputs, Share mine) {
        if (shardRows != 0) {
            throw new BadInput("A folder gets one file for each input. For --shard-rows, give --out a file's name.");
        }
        ScoredFolder folder = new ScoredFolder(out, inputs, invocation.settings());
        return folder.fill(job(invocation, inputs), mine.of(inputs.eachFile()));
    }

    private ScoreJob job(Invocation invocation, Inputs inputs) {
        String digest = model.resolve(invocation, inputs, corpus.fields());
        ModelClient client = new ModelClient(invocation.jobs(Service.SCORER), invocation.progress(), digest);
        return stage.job(invocation, client, corpus.fields(), scoresOnly, false);
    }

    private String sentence(Tally total) {
        return String.format(Locale.ROOT, "Scored %,d of %,d rows into %s.", total.written(), total.read(), out)
                + (total.truncated() == 0
                        ? ""
                        : String.format(Locale.ROOT, " %,d were longer than the model reads.", total.truncated()))
                + (total.fast() == 0 ? "" : String.format(Locale.ROOT, " The fast tier set %,d aside.", total.fast()));
    }
}
