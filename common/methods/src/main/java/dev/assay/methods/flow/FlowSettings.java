package dev.assay.methods.flow;

import dev.assay.core.Setting;
import dev.assay.core.Settings;
import dev.assay.methods.critique.Language;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The settings of a job that mines or applies described criteria. */
public final class FlowSettings {
    public static final Setting LANGUAGE = new Setting("language", "en", "Language of the prompts: en or zh.");
    public static final Setting PROMPTS = new Setting(
            "prompts", "", "Folder of files that replace built-in prompts; 'assay knowledge prompts' writes them.");
    public static final Setting PURE = new Setting(
            "pure", "false", "The paper's form: described criteria alone, one order, plain majority, no hidden pairs.");
    public static final Setting ORDERS =
            new Setting("orders", "", "Judge a pair in both orders, or in one. Default: both, or one with --pure.");
    public static final Setting WORKER_MODE = new Setting(
            "worker-mode",
            "auto",
            "pair: compare two texts. zero-one: ask yes or no about each. auto: as the examples are labelled.");
    public static final Setting EARLY_STOP =
            new Setting("early-stop", "true", "Stop asking once the other criteria cannot change a label.");
    public static final Setting TEXT_CHARACTERS =
            new Setting("llm-text-chars", "12000", "Most characters of a text that the LLM is shown.");
    public static final Setting REASON_CHARACTERS = new Setting(
            "reason-chars", "1000", "Most characters of a worker's reasoning; 0 asks for the verdict alone.");
    public static final Setting DOMAIN =
            new Setting("domain", "", "The kind of text: web, code, maths, logic, dialogue, or your own words.");
    public static final Setting KNOWLEDGE = new Setting(
            "knowledge", "builtin", "Described criteria to try first: files, builtin or none, separated by commas.");
    public static final Setting KNOWLEDGE_TRIES =
            new Setting("knowledge-tries", "40", "Most entries of the knowledge base to try.");
    public static final Setting START_FROM =
            new Setting("start-from", "", "Go on from a criteria file, or a checkpoint of CritiQ's own code.");
    public static final Setting COUNT =
            new Setting("criteria-count", "10", "How many described criteria evolve side by side.");
    public static final Setting ROUNDS =
            new Setting("rounds", "3", "Rounds of banning, replacing and rewriting criteria.");
    public static final Setting KEEP =
            new Setting("keep-accuracy", "0.75", "A criterion at or above this accuracy is not rewritten.");
    public static final Setting BAN =
            new Setting("ban-accuracy", "0.5", "A criterion at or below this accuracy is replaced.");
    public static final Setting FINAL =
            new Setting("final-accuracy", "0.75", "With an LLM, the accuracy that a criterion needs to vote.");
    public static final Setting HIDDEN = new Setting(
            "hidden-share",
            "",
            "Share of the pairs that the manager never sees; a rewrite must hold on them. Default: 0.33, or 0 with --pure.");

    public static final List<Setting> JUDGING =
            List.of(LANGUAGE, PROMPTS, PURE, ORDERS, WORKER_MODE, EARLY_STOP, TEXT_CHARACTERS, REASON_CHARACTERS);
    public static final List<Setting> MINING =
            List.of(DOMAIN, KNOWLEDGE, KNOWLEDGE_TRIES, START_FROM, COUNT, ROUNDS, KEEP, BAN, FINAL, HIDDEN);

    private FlowSettings() {}

    public static Prompts prompts(Settings settings) {
        Language language = settings.choice(LANGUAGE, "en", "zh").equals("zh") ? Language.ZH : Language.EN;
        return settings.optional(PROMPTS)
                .map(folder -> Prompts.from(Path.of(folder), language))
                .orElseGet(() -> new Prompts(language, Map.of()));
    }

    public static WorkerOptions worker(Settings settings) {
        boolean bothOrders = settings.optional(ORDERS).isPresent()
                ? settings.choice(ORDERS, "both", "one").equals("both")
                : !settings.flag(PURE);
        return new WorkerOptions(
                prompts(settings),
                bothOrders,
                mode(settings).equals("zero-one"),
                settings.flag(EARLY_STOP),
                settings.integer(TEXT_CHARACTERS, 50, 1_000_000),
                settings.integer(REASON_CHARACTERS, 0, 1900));
    }

    /** Whether texts labelled good or bad are learnt from one by one, instead of as the pairs made of them. */
    public static boolean learnsFromSingleTexts(Settings settings) {
        return !mode(settings).equals("pair");
    }

    public static MiningOptions mining(Settings settings) {
        boolean pure = settings.flag(PURE);
        double hiddenByDefault = pure ? 0 : 0.33;
        return new MiningOptions(
                settings.integer(COUNT, 1, 100),
                settings.integer(ROUNDS, 0, 20),
                settings.number(KEEP, 0, 1),
                settings.number(BAN, 0, 1),
                settings.number(FINAL, 0, 1),
                settings.optional(HIDDEN).isPresent() ? settings.number(HIDDEN, 0, 0.9) : hiddenByDefault,
                settings.integer(KNOWLEDGE_TRIES, 1, 1000),
                settings.optional(DOMAIN).orElse(""),
                pure);
    }

    private static String mode(Settings settings) {
        return settings.choice(WORKER_MODE, "auto", "pair", "zero-one");
    }
}
