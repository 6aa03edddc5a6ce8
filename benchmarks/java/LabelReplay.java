import dev.assay.console.labelling.Candidate;
import dev.assay.console.labelling.Order;
import dev.assay.console.labelling.Question;
import dev.assay.console.labelling.Text;
import dev.assay.files.Inputs;
import dev.assay.files.Labels;
import dev.assay.methods.criteria.CriteriaSet;
import dev.assay.methods.criteria.Criterion;
import dev.assay.methods.criteria.CriterionChoice;
import dev.assay.methods.criteria.MeasuredTrials;
import dev.assay.methods.criteria.RatedCriterion;
import dev.assay.methods.criteria.Verdict;
import dev.assay.methods.criteria.Vote;
import dev.assay.methods.criteria.VoteRule;
import dev.assay.methods.measures.Measures;
import dev.assay.methods.pairs.Pair;
import dev.assay.methods.statistics.Accuracy;
import dev.assay.methods.statistics.Moments;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Replays labelling, with a file of people's pairs as the labeller, and prints the accuracy of the criteria on other
 * pairs against the number of labels, for each order of asking. Arguments: the pairs to ask, the pairs to test on, and
 * the number of replays.
 */
public final class LabelReplay {
    private static final List<Integer> LABELS = List.of(10, 20, 30, 50, 100);

    private final Map<Candidate, Pair> labeller = new HashMap<>();
    private final List<Candidate> pool = new ArrayList<>();
    private final List<Pair> test;
    private final Map<String, double[]> measured = new HashMap<>();

    private LabelReplay(List<Pair> asked, List<Pair> test) {
        this.test = test;
        for (Pair pair : asked) {
            Candidate candidate = Candidate.of(new Question(Text.of(pair.a()), Text.of(pair.b()), false));
            pool.add(candidate);
            labeller.put(candidate, pair);
        }
    }

    public static void main(String[] arguments) {
        LabelReplay replay = new LabelReplay(read(arguments[0]), read(arguments[1]));
        List<Integer> seeds =
                IntStream.range(0, Integer.parseInt(arguments[2])).boxed().toList();
        List<double[]> chosen =
                seeds.stream().map(seed -> replay.run(Order.CHOSEN, seed)).toList();
        List<double[]> random =
                seeds.stream().map(seed -> replay.run(Order.RANDOM, seed)).toList();
        System.out.printf(
                "The longer text wins: %.3f%n", Accuracy.ofLength(replay.test).value());
        System.out.println("labels  chosen  random  difference (95%)");
        for (int step = 0; step < LABELS.size(); step++) {
            Moments first = new Moments();
            Moments difference = new Moments();
            for (int seed : seeds) {
                first.add(chosen.get(seed)[step]);
                difference.add(chosen.get(seed)[step] - random.get(seed)[step]);
            }
            System.out.printf(
                    "%6d  %.3f   %.3f   %+.3f +- %.3f%n",
                    LABELS.get(step),
                    first.mean(),
                    first.mean() - difference.mean(),
                    difference.mean(),
                    1.96 * difference.deviation() / Math.sqrt(seeds.size() - 1));
        }
    }

    /** The accuracy after each number of {@link #LABELS}. */
    private double[] run(Order order, int seed) {
        List<Candidate> open = new ArrayList<>(pool);
        List<Candidate> asked = new ArrayList<>();
        Collections.shuffle(open, new Random(seed));
        double[] accuracies = new double[LABELS.size()];
        for (int step = 0; step < LABELS.size(); step++) {
            while (asked.size() < LABELS.get(step)) {
                Candidate next = order.pick(open, asked, () -> mine(asked).voters());
                open.remove(next);
                asked.add(next);
            }
            accuracies[step] = accuracy(mine(asked));
        }
        return accuracies;
    }

    private CriteriaSet mine(List<Candidate> asked) {
        List<Pair> pairs = asked.stream().map(labeller::get).toList();
        return CriteriaSet.of(
                pairs.size(),
                "",
                VoteRule.WEIGHTED,
                CriterionChoice.DEFAULT.choose(
                        MeasuredTrials.on(pairs, this::measures),
                        pairs.stream().map(Pair::answer).toList()));
    }

    private double accuracy(CriteriaSet criteria) {
        return Accuracy.ofLeads(test.stream()
                        .mapToDouble(pair -> {
                            Verdict vote = criteria.vote()
                                    .tally(criteria.voters().stream()
                                            .map(voter -> vote(voter, pair))
                                            .toList())
                                    .verdict();
                            return vote.sign() * Verdict.of(pair.answer()).sign();
                        })
                        .toArray())
                .value();
    }

    private Vote vote(RatedCriterion voter, Pair pair) {
        return voter.vote(((Criterion.Measured) voter.criterion()).judge(measures(pair.a()), measures(pair.b())), "");
    }

    private double[] measures(String text) {
        return measured.computeIfAbsent(text, Measures::of);
    }

    private static List<Pair> read(String file) {
        try (Inputs inputs = Inputs.of(Path.of(file))) {
            return Labels.read(inputs).pairs();
        }
    }
}
