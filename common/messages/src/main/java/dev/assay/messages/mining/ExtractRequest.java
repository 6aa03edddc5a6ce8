package dev.assay.messages.mining;

/** Asks for the criteria of quality that a passage of a paper or a guideline states. */
public record ExtractRequest(String passage, String domain, LlmChoice llm, WorkerOptions options) {
    public static final Operation<ExtractRequest, Extracted> OPERATION =
            new Operation<>(Service.CRITIQUE, "extract", ExtractRequest.class, Extracted.class);

    /** {@code failure} says why the LLM gave no usable reply; it is empty if it did. */
    public record Extracted(List<Criterion.Described> criteria, String failure, Usage usage) {}
}
