package dev.assay.cli.broker;

import dev.assay.core.BadInput;
import dev.assay.core.Failure;
import dev.assay.core.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** The folder of an embedded broker, locked for as long as this process lives. */
public final class BrokerFolder {
    /** A lock ends when its channel is collected. */
    private static final List<FileChannel> HELD = new CopyOnWriteArrayList<>();

    private final Path root;

    private BrokerFolder(Path root) {
        this.root = root.toAbsolutePath();
    }

    public static BrokerFolder lasting(Path root) {
        if (!lock(root)) {
            throw new BadInput(
                    "Another Assay is using " + root + ". Stop it, or give this one another folder with --data.");
        }
        return new BrokerFolder(root);
    }

    /** A new folder under {@code parent}, where those of killed commands are cleared away. */
    public static BrokerFolder temporary(Path parent) {
        BrokerFolder own = lasting(parent.resolve(UUID.randomUUID().toString()));
        try (Stream<Path> others = Files.list(parent)) {
            // One without logs may be new, and about to be locked.
            others.map(BrokerFolder::new)
                    .filter(other -> !other.root.equals(own.root) && Files.exists(other.logs()) && lock(other.root))
                    .forEach(BrokerFolder::discard);
        } catch (IOException | BadInput clearedByAnother) {
            return own;
        }
        return own;
    }

    public Path logs() {
        return root.resolve("logs");
    }

    public Path state() {
        return root.resolve("streams");
    }

    public void discard() {
        for (int tries = 0; tries < 3 && Files.exists(root); tries++) {
            try {
                Folders.delete(root);
            } catch (UncheckedIOException stillWritten) {
                // A later command clears what is left.
            }
        }
    }

    private static boolean lock(Path root) {
        try {
            FileChannel channel = FileChannel.open(
                    Files.createDirectories(root).resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() == null) {
                channel.close();
                return false;
            }
            return HELD.add(channel);
        } catch (IOException e) {
            throw new BadInput(
                    "Cannot write to " + root + " (" + Failure.describe(e)
                            + "). Choose another folder with --data or --cache.",
                    e);
        }
    }
}
