package dev.assay.core;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/** A store in a local or shared folder. Everything is written beside its place, flushed to disk, and then renamed. */
public final class FolderStore implements Store {
    private final Path root;

    public FolderStore(Path root) {
        this.root = root.toAbsolutePath().normalize();
    }

    /** Makes the folder, since a command looks for the place that the services name. */
    @Override
    public String location() {
        try {
            return Files.isDirectory(root)
                    ? root.toString()
                    : Files.createDirectories(root).toString();
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    @Override
    public String put(byte[] content) {
        String digest = Sha256.of(content);
        if (!has(digest)) {
            write(new ByteArrayInputStream(content), this::content);
        }
        return digest;
    }

    /** Stores all that a stream gives. */
    public String put(InputStream content) {
        return write(content, this::content);
    }

    @Override
    public String putFile(Path file) {
        try {
            String digest = Sha256.of(file);
            if (has(digest)) {
                return digest;
            }
            try (InputStream in = Files.newInputStream(file)) {
                return write(in, this::content);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String putFolder(Path folder) {
        return put(FolderListing.of(folder, this::putFile).bytes());
    }

    @Override
    public boolean has(String digest) {
        return Files.exists(content(digest));
    }

    @Override
    public byte[] get(String digest) {
        return read(content(digest)).orElseThrow(() -> absent(digest));
    }

    @Override
    public Path file(String digest) {
        if (!has(digest)) {
            throw absent(digest);
        }
        return content(digest);
    }

    @Override
    public Path folder(String digest) {
        FolderListing listing = FolderListing.read(get(digest));
        Path folder = root.resolve("folders").resolve(digest);
        if (Files.exists(folder)) {
            return folder;
        }
        try {
            Path pending = Files.createDirectory(pending());
            try {
                for (Map.Entry<String, String> entry : listing.files().entrySet()) {
                    link(file(entry.getValue()), pending.resolve(entry.getKey()));
                }
                Files.createDirectories(root.resolve("folders"));
                Files.move(pending, folder, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Folders.delete(pending);
            }
        } catch (IOException e) {
            // Another process may have been quicker.
            if (!Files.exists(folder)) {
                throw unusable(e);
            }
        }
        return folder;
    }

    @Override
    public void remember(String shelf, String key, byte[] value) {
        write(new ByteArrayInputStream(value), digest -> shelved(shelf, key));
    }

    @Override
    public Optional<byte[]> recall(String shelf, String key) {
        return read(shelved(shelf, key));
    }

    @Override
    public void forget(String shelf, String key) {
        Folders.delete(shelved(shelf, key));
    }

    private Path content(String digest) {
        return root.resolve(contentName(digest));
    }

    private Path shelved(String shelf, String key) {
        return root.resolve(shelvedName(shelf, key));
    }

    /** Where content lies under a store's root. Stores of every kind agree, so one can be copied into another. */
    public static String contentName(String digest) {
        if (!digest.matches("[0-9a-f]{64}")) {
            throw new BadInput(Json.text(digest) + " is not a SHA-256 digest of 64 lower-case hex digits.");
        }
        return "sha256/" + digest.substring(0, 2) + "/" + digest;
    }

    public static String shelvedName(String shelf, String key) {
        String name = Sha256.of(key);
        return "shelves/" + shelf + "/" + name.substring(0, 2) + "/" + name;
    }

    private Path pending() throws IOException {
        return Files.createDirectories(root.resolve("pending"))
                .resolve(UUID.randomUUID().toString());
    }

    private String write(InputStream content, Function<String, Path> placeOfDigest) {
        try {
            Path pending = pending();
            try {
                MessageDigest sum = Sha256.start();
                try (FileOutputStream out = new FileOutputStream(pending.toFile())) {
                    new DigestInputStream(content, sum).transferTo(out);
                    out.getFD().sync();
                }
                String digest = Sha256.finish(sum);
                Path place = placeOfDigest.apply(digest);
                Files.createDirectories(requireNonNull(place.getParent()));
                Files.move(pending, place, StandardCopyOption.ATOMIC_MOVE);
                return digest;
            } finally {
                Files.deleteIfExists(pending);
            }
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    private Optional<byte[]> read(Path file) {
        try {
            return Optional.of(Files.readAllBytes(file));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    private static void link(Path existing, Path link) throws IOException {
        Files.createDirectories(requireNonNull(link.getParent()));
        try {
            Files.createLink(link, existing);
        } catch (FileSystemException | UnsupportedOperationException noHardLinks) {
            Files.copy(existing, link);
        }
    }

    private Failure absent(String digest) {
        return absent(root.toString(), digest);
    }

    public static Failure absent(String location, String digest) {
        return new Failure("The store " + location + " does not hold " + digest
                + ". The command and the services must share one store (--store).");
    }

    private Failure unusable(IOException cause) {
        return new Failure(
                "The store " + root + " cannot be used (" + Failure.describe(cause)
                        + "). Free some space, or name another folder with --store.",
                cause);
    }
}
