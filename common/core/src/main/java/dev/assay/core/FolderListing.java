package dev.assay.core;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The names and digests of a folder's files. A folder's digest is that of its listing's bytes. */
public record FolderListing(int version, SortedMap<String, String> files) {
    public static final int VERSION = 1;

    /** {@code digestOf} may store each file on the way. */
    public static FolderListing of(Path folder, Function<Path, String> digestOf) {
        SortedMap<String, String> files = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            paths.filter(Files::isRegularFile)
                    .forEach(file -> files.put(
                            folder.relativize(file).toString().replace(File.separatorChar, '/'), digestOf.apply(file)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new FolderListing(VERSION, files);
    }

    /** The digest that a store would give the folder. */
    public static String digestOf(Path folder) {
        return Sha256.of(of(folder, Sha256::of).bytes());
    }

    public static FolderListing read(byte[] bytes) {
        FolderListing listing = Json.read(bytes, FolderListing.class);
        if (listing.version != VERSION) {
            throw new Failure("The stored item is no folder that this release of Assay can read.");
        }
        for (String name : listing.files.keySet()) {
            Path path = Path.of(name).normalize();
            if (path.isAbsolute() || path.startsWith("..")) {
                throw new Failure("A stored folder names a file outside itself: " + Json.text(name) + ".");
            }
        }
        return listing;
    }

    public byte[] bytes() {
        return Json.bytes(this);
    }
}
