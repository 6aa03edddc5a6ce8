package dev.assay.files;

import dev.assay.core.BadInput;
import dev.assay.core.Failure;
import dev.assay.core.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Where rows go and in what form, which the name decides: .parquet, or JSONL that is plain, .gz or .zst. Immutable. */
public final class Destination {
    private final String name;
    private final String rejections;
    private final Settings settings;
    private final List<Inputs> inputs;

    private Destination(String name, String rejections, Settings settings, List<Inputs> inputs) {
        this.name = name;
        this.rejections = rejections;
        this.settings = settings;
        this.inputs = inputs;
    }

    /** A path or an {@code s3://} address. Rejections go to {@code <name>.rejected.jsonl}. */
    public static Destination of(String name, Settings settings) {
        return new Destination(name, name + ".rejected.jsonl", settings, List.of());
    }

    public static Destination of(Path file) {
        return of(file.toString(), Settings.of(Map.of()));
    }

    public Destination rejectionsTo(String file) {
        return new Destination(name, file, settings, inputs);
    }

    /** Stops at once with {@link BadInput} if writing would replace one of these inputs, or cannot work. */
    public Destination protecting(Inputs more) {
        Destination guarded = new Destination(
                name,
                rejections,
                settings,
                Stream.concat(inputs.stream(), Stream.of(more)).toList());
        guarded.check();
        return guarded;
    }

    public RowWriter open() {
        check();
        return new DirectWriter(this);
    }

    /**
     * Goes on where a run with the same fingerprint (of inputs and settings) stopped, or else starts afresh. Stops with
     * {@link BadInput} if another process is writing this output.
     */
    public ResumableWriter resume(String fingerprint) {
        check();
        return new ResumableWriter(this, WorkFolder.lock(Path.of(name + ".work"), name), fingerprint);
    }

    /** Writes a file that does not hold rows, such as criteria or a report, whole or not at all. */
    public void writeWhole(byte[] content) {
        check();
        try (PendingFile file = new PendingFile(Path.of(name))) {
            file.out().write(content);
            file.publish();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void check() {
        for (String target : List.of(name, rejections)) {
            Path path = Path.of(target);
            for (Inputs given : inputs) {
                for (Listing.Found file : given.found()) {
                    try {
                        if (file.source() instanceof LocalSource local
                                && Files.exists(path)
                                && Files.isSameFile(path, local.path())) {
                            throw new BadInput("Writing " + target + " would overwrite an input. Choose another name.");
                        }
                    } catch (IOException e) {
                        throw failure(e);
                    }
                }
            }
        }
    }

    String rejections() {
        return rejections;
    }

    Failure failure(IOException cause) {
        return new Failure(
                "Cannot write " + name + ": " + Failure.describe(cause) + ". Make room or choose another place.",
                cause);
    }

    @Override
    public String toString() {
        return name;
    }
}
