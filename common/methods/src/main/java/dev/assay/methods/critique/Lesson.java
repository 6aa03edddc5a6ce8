package dev.assay.methods.critique;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * One example for a critic to learn from: a short prompt, and the critique that answers it.
 *
 * @param path the path of Eval-Instruct that wrote the critique; 0 for a referenced grading, with which both start
 * @param swapped whether it is the copy with the responses exchanged
 */
public record Lesson(Task task, int path, boolean swapped, String prompt, String critique) {
    /** The four tasks of a critic. */
    public enum Task {
        @JsonProperty("grade_referenced")
        GRADE_REFERENCED,
        @JsonProperty("grade_reference_free")
        GRADE_REFERENCE_FREE,
        @JsonProperty("compare_referenced")
        COMPARE_REFERENCED,
        @JsonProperty("compare_reference_free")
        COMPARE_REFERENCE_FREE
    }
}
