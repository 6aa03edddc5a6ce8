package dev.assay.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderStoreTest {
    @TempDir
    Path folder;

    @Test
    void contentIsAddressedByItsSha256() {
        Store store = new FolderStore(folder);

        // The test vector of FIPS 180.
        String digest = store.put("abc".getBytes(UTF_8));

        assertThat(digest).isEqualTo("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
        assertThat(new FolderStore(folder).get(digest)).asString(UTF_8).isEqualTo("abc");
    }

    @Test
    void aFolderComesBackWholeUnderADigestOfItsNamesAndContents() throws IOException {
        Store store = new FolderStore(folder.resolve("store"));
        Path model = folder.resolve("model");
        Files.writeString(Files.createDirectories(model.resolve("deep")).resolve("a"), "one");

        String digest = store.putFolder(model);
        Files.move(model.resolve("deep/a"), model.resolve("deep/b"));

        assertThat(store.folder(digest).resolve("deep/a")).hasContent("one");
        assertThat(FolderListing.digestOf(store.folder(digest))).isEqualTo(digest);
        assertThat(store.putFolder(model)).isNotEqualTo(digest);
    }

    @Test
    void noNameLeadsOutOfTheStore() {
        Store store = new FolderStore(folder.resolve("store"));
        String listing =
                store.put(new FolderListing(1, new TreeMap<>(Map.of("a/../../../x", store.put(new byte[1])))).bytes());
        store.remember("replies", "../../../x", new byte[] {7});

        assertThatThrownBy(() -> store.get("../secret")).isInstanceOf(BadInput.class);
        assertThatThrownBy(() -> store.folder(listing)).hasMessageContaining("outside itself");
        assertThat(store.recall("replies", "../../../x").orElseThrow()).containsExactly(7);
        assertThat(folder.toFile().list()).containsExactly("store");
    }

    @Test
    void whatIsAbsentNamesTheRemedy() {
        assertThatThrownBy(() -> new FolderStore(folder).get("0".repeat(64)))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("--store");
    }
}
