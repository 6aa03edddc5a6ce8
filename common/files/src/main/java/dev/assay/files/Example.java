package dev.assay.files;

import dev.assay.methods.pairs.LabelledText;
import dev.assay.methods.pairs.Pair;
import dev.assay.methods.pairs.Side;
import java.util.Optional;

/** A row of a pairs or labels file, with or without its label. */
public sealed interface Example {
    Row row();

    /** Of {@code chosen} and {@code rejected}, the chosen text is {@code a}. Neither text is blank. */
    record Comparison(Row row, String a, String b, Optional<Side> answer, boolean tie) implements Example {
        public Optional<Pair> pair() {
            return answer.map(side -> new Pair(a, b, side));
        }
    }

    record Single(Row row, String text, Optional<Boolean> good) implements Example {
        public Optional<LabelledText> labelled() {
            return good.map(label -> new LabelledText(text, label));
        }
    }
}
