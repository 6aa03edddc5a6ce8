package dev.assay.files;

import dev.assay.core.BadInput;
import dev.assay.core.Failure;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The folder beside an output that holds unfinished work. The system frees its lock when the owner dies. */
final class WorkFolder implements Closeable {
    private static final String LOCK = "assay.lock";

    /** Closing a second channel on a locked file would free the lock, so this process never opens one. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel lock;

    private WorkFolder(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    static boolean isOne(Path folder) {
        return folder.toString().endsWith(".work") && Files.exists(folder.resolve(LOCK));
    }

    static WorkFolder lock(Path folder, String output) {
        try {
            Path path = Files.createDirectories(folder).toRealPath();
            if (HELD.add(path)) {
                FileChannel channel = null;
                FileLock held = null;
                try {
                    channel = FileChannel.open(path.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                    held = channel.tryLock();
                    if (held != null) {
                        return new WorkFolder(path, channel);
                    }
                } finally {
                    if (held == null) {
                        HELD.remove(path);
                        if (channel != null) {
                            channel.close();
                        }
                    }
                }
            }
        } catch (IOException e) {
            throw new BadInput(
                    "Cannot write " + output + ": " + Failure.describe(e) + ". Choose a folder that you may write to.",
                    e);
        }
        throw new BadInput("Another process is writing " + output + ". Wait for it, stop it, or choose another name.");
    }

    Path file(String name) {
        return path.resolve(name);
    }

    /** Removes the files of ours whose names match, and never anything else that a user keeps here. */
    void delete(String glob) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(path, glob)) {
            for (Path file : files) {
                Files.delete(file);
            }
        }
    }

    /** Frees the lock, and removes the folder if nothing else is in it. */
    @Override
    public void close() {
        if (!lock.isOpen()) {
            return;
        }
        try (lock) {
            String[] left = path.toFile().list();
            if (left != null && left.length == 1) {
                Files.deleteIfExists(path.resolve(LOCK));
                Files.deleteIfExists(path);
            }
        } catch (IOException e) {
            // Another process has just begun to use the folder.
        } finally {
            HELD.remove(path);
        }
    }
}
