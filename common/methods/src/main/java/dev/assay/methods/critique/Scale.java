package dev.assay.methods.critique;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import dev.assay.core.BadInput;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The lowest and highest score that a judge may give. */
public record Scale(int least, int most) {
    public static final Scale TEN = new Scale(1, 10);

    private static final Pattern SPELLING = Pattern.compile("(\\d{1,4})(?:-|\\.\\.)(\\d{1,4})");

    public Scale {
        if (least < 0 || least >= most || most > 100) {
            throw new BadInput("A scale runs from a lower to a higher score of at most 100, such as 1-10, not " + least
                    + "-" + most + ".");
        }
    }

    public static Scale parse(String text) {
        Matcher ends = SPELLING.matcher(text.strip());
        if (!ends.matches()) {
            throw new BadInput("Write the scale as two whole numbers, such as 1-10, not '" + text + "'.");
        }
        return new Scale(Integer.parseInt(ends.group(1)), Integer.parseInt(ends.group(2)));
    }

    public boolean holds(double score) {
        return score >= least && score <= most;
    }

    /** A score as people write it: 7, not 7.0. */
    public static JsonNode number(double score) {
        return score == (int) score ? IntNode.valueOf((int) score) : DoubleNode.valueOf(score);
    }
}
