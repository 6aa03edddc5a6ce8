package dev.assay.cli.llm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.cli.AssayCommand;
import dev.assay.cli.Invocation;
import dev.assay.core.BadInput;
import dev.assay.core.Failure;
import dev.assay.core.Json;
import dev.assay.core.Setting;
import dev.assay.files.Destination;
import dev.assay.llm.LlmChoice;
import dev.assay.llm.LlmSettings;
import dev.assay.llm.Prompt;
import dev.assay.llm.Usage;
import dev.assay.messages.Outcome;
import dev.assay.messages.Service;
import dev.assay.messages.mining.ExtractRequest;
import dev.assay.methods.flow.FlowSettings;
import dev.assay.methods.flow.KnowledgeBase;
import dev.assay.methods.flow.WorkerOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code assay knowledge extract}. */
@Command(
        name = "extract",
        description = "Have an LLM extract a knowledge base from papers or guidelines.",
        footer = "%nExample:%n  assay knowledge extract --in style-guide.md paper.pdf --out knowledge.json \\%n"
                + "      --llm-url http://localhost:11434/v1 --llm-model qwen3")
final class ExtractCommand extends AssayCommand {
    private static final int REPLY_TOKENS = 400;

    @Option(
            names = "--in",
            required = true,
            arity = "1..*",
            paramLabel = "PATH",
            description = "PDF, Markdown, LaTeX or text files, folders of them, or any corpus.")
    private List<String> in = new ArrayList<>();

    @Option(
            names = "--out",
            required = true,
            paramLabel = "FILE",
            description = "Where the knowledge base goes, as JSON.")
    private String out = "";

    @Option(
            names = "--similarity",
            paramLabel = "X",
            description = "Drop an entry that shares more of its words with an earlier one. Default: ${DEFAULT-VALUE}.")
    private double similarity = KnowledgeBase.NEAR_DUPLICATE;

    @Mixin
    private BudgetOptions budget;

    @Override
    protected List<Setting> settings() {
        return Stream.concat(
                        LlmSettings.ALL.stream(),
                        Stream.of(
                                FlowSettings.DOMAIN,
                                FlowSettings.LANGUAGE,
                                FlowSettings.PROMPTS,
                                FlowSettings.TEXT_CHARACTERS))
                .toList();
    }

    @Override
    protected ObjectNode run(Invocation invocation) {
        if (!(similarity >= 0 && similarity <= 1)) {
            throw new BadInput("--similarity must be from 0 to 1, not " + similarity + ".");
        }
        Spending spending = budget.open(invocation);
        LlmChoice llm = spending.manager();
        WorkerOptions options = FlowSettings.worker(invocation.settings());
        String domain = invocation.settings().optional(FlowSettings.DOMAIN).orElse("");
        Papers papers = Papers.read(in, options.textCharacters(), invocation);
        papers.protect(out);
        Destination destination = Destination.of(out, invocation.settings());
        long meanTokens = Math.round(papers.passages().stream()
                .mapToLong(passage -> Prompt.tokens(passage.text()))
                .average()
                .orElse(0));
        if (!spending.approve(Estimate.of(llm, papers.passages().size(), meanTokens + 250, REPLY_TOKENS))) {
            return spending.report(Json.object());
        }
        List<KnowledgeBase.Entry> found = new ArrayList<>();
        List<String> failures = new ArrayList<>();
        AtomicInteger done = new AtomicInteger();
        invocation
                .jobs(Service.CRITIQUE)
                .each(
                        ExtractRequest.OPERATION,
                        papers.passages().iterator(),
                        passage -> new ExtractRequest(passage.text(), domain, llm, options.prompts()),
                        spending.window(),
                        invocation.progress(),
                        (passage, outcome) -> {
                            ExtractRequest.Extracted result =
                                    outcome instanceof Outcome.Done<ExtractRequest.Extracted> answered
                                            ? answered.result()
                                            : new ExtractRequest.Extracted(
                                                    List.of(), ((Outcome.Rejected<?>) outcome).reason(), Usage.NONE);
                            result.criteria()
                                    .forEach(criterion -> found.add(new KnowledgeBase.Entry(
                                            criterion.name(), criterion.description(), List.of())));
                            if (!result.failure().isEmpty()) {
                                failures.add(result.failure());
                                invocation.say("Warning: a passage of " + passage.file() + " was left out. "
                                        + result.failure());
                            }
                            invocation
                                    .progress()
                                    .update(
                                            "Extracting",
                                            done.incrementAndGet(),
                                            papers.passages().size(),
                                            "passages");
                            spending.add(result.usage());
                        });
        if (found.isEmpty()) {
            throw new Failure(
                    "The LLM found no criterion. Give texts that say what makes a text good, or try a stronger model.");
        }
        KnowledgeBase kept = KnowledgeBase.of(found).withoutNearDuplicates(similarity);
        destination.writeWhole(Json.pretty(kept).getBytes(UTF_8));
        invocation.say("Kept " + kept.criteria().size() + " of " + found.size()
                + " criteria, leaving out near-duplicates. Use them with --knowledge " + out + ".");
        return spending.report(Json.object()
                .put("read", papers.passages().size())
                .put("written", kept.criteria().size())
                .put("rejected", failures.size())
                .put("duplicates", found.size() - kept.criteria().size()));
    }
}
