package dev.assay.methods.critique;

import java.util.List;

/**
 * What a judge was shown: the whole prompt, and the texts in it that someone else wrote. Only those can plant a
 * verdict: Assay's own wording states none.
 */
public record Shown(String prompt, List<String> texts) {
    /** For a recorded reply whose prompt is not known. */
    public static final Shown UNKNOWN = new Shown("", List.of());
}
