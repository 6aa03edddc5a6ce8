package dev.assay.cli.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.cli.Invocation;
import dev.assay.core.Json;
import dev.assay.files.Destination;
import dev.assay.files.Row;
import dev.assay.files.RowWriter;
import dev.assay.runtime.Replay;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "replay",
        description = "Publish rejected records again, each once, after their cause is mended.",
        footer = {"%nExample:", "  assay replay --reason no_text_field"})
public final class ReplayCommand extends StreamCommand {
    @Option(
            names = "--reason",
            paramLabel = "CODE",
            split = ",",
            description = "Only these codes, as 'assay status' shows them. Default: all.")
    private List<String> reasons = List.of();

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Publish nothing; write the rejections with their records to this file, to mend them.")
    private @Nullable String out;

    @Override
    protected ObjectNode run(Invocation invocation) {
        Replay replay = new Replay(invocation.cluster(), code -> reasons.isEmpty() || reasons.contains(code));
        Replay.Result result = out == null ? replay.run() : export(replay, Destination.of(out, invocation.settings()));
        invocation.print(String.format(
                Locale.ROOT,
                "%s %,d records; %,d had expired.",
                out == null ? "Replayed" : "Wrote",
                result.replayed(),
                result.expired()));
        return Json.object()
                .put("read", result.replayed() + result.expired())
                .put("written", result.replayed())
                .put("rejected", result.expired());
    }

    private static Replay.Result export(Replay replay, Destination destination) {
        try (RowWriter writer = destination.open()) {
            Replay.Result result = replay.list((rejection, value) -> writer.write(
                    value.map(bytes -> withValue(Row.of(rejection), bytes)).orElseGet(() -> Row.of(rejection))));
            writer.finish();
            return result;
        }
    }

    private static Row withValue(Row row, byte[] value) {
        String text = new String(value, UTF_8);
        return Arrays.equals(text.getBytes(UTF_8), value)
                ? row.with("value", text)
                : row.with("value_base64", Base64.getEncoder().encodeToString(value));
    }
}
