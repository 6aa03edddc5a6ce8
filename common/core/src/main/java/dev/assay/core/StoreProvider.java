package dev.assay.core;

import java.nio.file.Path;
import java.util.ServiceLoader;

/** Opens a kind of {@link Store} other than a folder. Found through {@link java.util.ServiceLoader}. */
public interface StoreProvider {
    boolean opens(String location);

    /** {@code cache} is a local folder for copies of what is stored. */
    Store open(String location, Path cache);

    /** The store at a folder's path, or at an address that some provider knows. */
    static Store at(String location, Path cache) {
        if (!location.contains("://")) {
            return new FolderStore(Path.of(location));
        }
        for (StoreProvider provider : ServiceLoader.load(StoreProvider.class)) {
            if (provider.opens(location)) {
                return provider.open(location, cache);
            }
        }
        throw new BadInput("The store " + location + " is of an unknown kind. Give a folder or an s3:// address.");
    }
}
