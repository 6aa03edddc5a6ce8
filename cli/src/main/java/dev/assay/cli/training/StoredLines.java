package dev.assay.cli.training;

/** Puts values in the store as lines of JSON, without holding all their bytes. */
final class StoredLines {
    private StoredLines() {}

    static String put(List<?> values, Invocation invocation) {
        try (dev.assay.scorer.engine.Scratch scratch = new dev.assay.scorer.engine.Scratch(invocation.settings().cache())) {
            Path file = scratch.folder().resolve("lines.jsonl");
            try (SequenceWriter lines = Json.MAPPER.writer().withRootValueSeparator("\n").writeValues(file.toFile())) {
                lines.writeAll(values);
            }
            return invocation.store().putFile(file);
        } catch (IOException e) {
            throw new Failure("Cannot write in " + invocation.settings().cache() + " (" + Failure.describe(e) + "). Make room there, or set --cache.", e);
        }
    }
}
