package dev.assay.llm;

import org.jspecify.annotations.Nullable;

/** What this process has spent of a budget. A call is entered before it is made, so calls in flight cannot overdraw it. */
final class Ledger {
    /** Shared by the whole process, because the services inside one command draw on one budget. */
    private static final Recent<Budget, Ledger> OPEN = new Recent<>(4096);

    private final Budget budget;
    private long calls;
    private double dollars;
    private int inFlight;

    private Ledger(Budget budget) {
        this.budget = budget;
    }

    static Ledger of(@Nullable Budget budget) {
        return budget == null
                ? new Ledger(new Budget("", Long.MAX_VALUE, Double.MAX_VALUE))
                : OPEN.get(budget, () -> new Ledger(budget));
    }

    /** Gives up only once the calls in flight have ended: their replies are then stored, and they may cost less than feared. */
    synchronized void reserve(double most) throws InterruptedException {
        while (calls >= budget.calls() || dollars + most > budget.dollars()) {
            if (inFlight == 0) {
                throw budget.spent();
            }
            wait();
        }
        calls++;
        inFlight++;
        dollars += most;
    }

    synchronized void settle(double reserved, Usage used) {
        calls += used.calls() - 1;
        dollars += used.paid() - reserved;
        inFlight--;
        notifyAll();
    }
}
