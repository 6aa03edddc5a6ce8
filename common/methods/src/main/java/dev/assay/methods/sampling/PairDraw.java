package dev.assay.methods.sampling;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** Pairs documents of one group and of similar length, so that a judge's liking for long texts teaches nothing. */
public final class PairDraw {
    /** With fewer pairs than this nothing can be learnt, and a looser match of lengths is the lesser evil. */
    private static final int FEWEST = 20;

    /** A document, by its length in characters and a hash of its group. */
    public record Candidate(int length, long group) {}

    /** Two places in the list of candidates. */
    public record Match(int a, int b) {}

    /** {@code lengthRatio} is the one that was asked for, unless that gave too few pairs. */
    public record Result(List<Match> pairs, double lengthRatio) {}

    private PairDraw() {}

    /**
     * Draws up to {@code count} different pairs, spread evenly over the candidates, with their sides in random order.
     *
     * @param lengthRatio the most that the longer text of a pair may be, as a multiple of the shorter
     */
    public static Result draw(List<Candidate> pool, int count, double lengthRatio, long seed) {
        Result best = new Result(within(pool, count, lengthRatio, seed), lengthRatio);
        int enough = Math.min(Math.min(count, FEWEST), pool.size() - 1);
        for (double ratio = lengthRatio * 1.5;
                best.pairs().size() < enough && ratio < Integer.MAX_VALUE;
                ratio *= 1.5) {
            List<Match> pairs = within(pool, count, ratio, seed);
            best = pairs.size() > best.pairs().size() ? new Result(pairs, ratio) : best;
        }
        return best;
    }

    /** A document's possible partners are {@code width} neighbours in the order by group and length. */
    private record Window(int document, int from, int width, int start) {}

    private static List<Match> within(List<Candidate> pool, int count, double ratio, long seed) {
        int[] order = IntStream.range(0, pool.size())
                .boxed()
                .sorted(Comparator.comparing(
                        pool::get, Comparator.comparingLong(Candidate::group).thenComparingInt(Candidate::length)))
                .mapToInt(Integer::intValue)
                .toArray();
        Random random = new Random(Gumbel.mix(seed));
        List<Window> windows = new ArrayList<>();
        int from = 0;
        int to = 0;
        for (int document : order) {
            while (!alike(pool.get(order[from]), pool.get(document), ratio)) {
                from++;
            }
            while (to < order.length && alike(pool.get(document), pool.get(order[to]), ratio)) {
                to++;
            }
            windows.add(new Window(document, from, to - from, random.nextInt(to - from)));
        }
        Collections.shuffle(windows, random);
        Set<Match> seen = new HashSet<>();
        List<Match> pairs = new ArrayList<>();
        for (int round = 0; pairs.size() < count && !windows.isEmpty(); round++) {
            for (Window window : windows) {
                int own = window.document();
                int partner = order[window.from() + (window.start() + round) % window.width()];
                if (pairs.size() < count
                        && partner != own
                        && seen.add(new Match(Math.min(own, partner), Math.max(own, partner)))) {
                    pairs.add(random.nextBoolean() ? new Match(own, partner) : new Match(partner, own));
                }
            }
            int tried = round + 1;
            windows.removeIf(window -> window.width() <= tried);
        }
        return pairs;
    }

    private static boolean alike(Candidate shorter, Candidate longer, double ratio) {
        return shorter.group() == longer.group() && longer.length() <= shorter.length() * ratio;
    }
}
