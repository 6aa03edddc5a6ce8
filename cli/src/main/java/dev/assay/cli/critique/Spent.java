package dev.assay.cli.critique;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.cli.Invocation;
import dev.assay.cli.llm.Spending;
import dev.assay.methods.critique.Effort;
import dev.assay.report.Figures;

/** The effort of one command, charged to its budget as it comes. */
final class Spent {
    private final Spending spending;
    private Effort effort = Effort.NONE;

    Spent(Spending spending) {
        this.spending = spending;
    }

    void add(Effort more) {
        effort = effort.plus(more);
        spending.add(more.usage());
    }

    ObjectNode report(ObjectNode summary, Invocation invocation) {
        summary.putObject("replies")
                .put("total", effort.replies())
                .put("unreadable", effort.unreadable())
                .put("prompts", effort.prompts())
                .put("unanswered", effort.unanswered());
        if (effort.unreadable() > 0) {
            invocation.say(Figures.count(effort.unreadable()) + " of " + Figures.count(effort.replies())
                    + " replies could not be used; after asking again, " + Figures.count(effort.unanswered()) + " of "
                    + Figures.count(effort.prompts(), "prompt") + " had no answer.");
        }
        return spending.report(summary);
    }
}
