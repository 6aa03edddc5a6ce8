package dev.assay.methods.sampling;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** How much to select. */
public sealed interface Budget {
    /** In the budget's unit, given how much there is in all. */
    long of(long available);

    /** A share of the documents, rounded up. It is a decimal because a tenth of 30 is above 3 in binary. */
    record Share(BigDecimal fraction) implements Budget {
        @Override
        public long of(long available) {
            return fraction.multiply(BigDecimal.valueOf(available))
                    .setScale(0, RoundingMode.CEILING)
                    .longValueExact();
        }
    }

    record Documents(long count) implements Budget {
        @Override
        public long of(long available) {
            return Math.min(count, available);
        }
    }

    record Tokens(long count) implements Budget {
        @Override
        public long of(long available) {
            return Math.min(count, available);
        }
    }

    /** Splits the budget in proportion to the sizes, exactly: the largest remainders get what rounding leaves over. */
    default long[] split(long[] sizes, Comparator<Integer> ties) {
        long available = Arrays.stream(sizes).reduce(0, Math::addExact);
        long[] shares = new long[sizes.length];
        if (available == 0) {
            return shares;
        }
        long total = of(available);
        long[] remainders = new long[sizes.length];
        for (int group = 0; group < sizes.length; group++) {
            BigInteger[] parts = BigInteger.valueOf(total)
                    .multiply(BigInteger.valueOf(sizes[group]))
                    .divideAndRemainder(BigInteger.valueOf(available));
            shares[group] = parts[0].longValueExact();
            remainders[group] = parts[1].longValueExact();
        }
        IntStream.range(0, sizes.length)
                .boxed()
                .sorted(Comparator.<Integer>comparingLong(group -> -remainders[group])
                        .thenComparing(ties))
                .limit(total - Arrays.stream(shares).sum())
                .forEach(group -> shares[group]++);
        return shares;
    }
}
