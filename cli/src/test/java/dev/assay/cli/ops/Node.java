package dev.assay.cli.ops;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.security.auth.module.UnixSystem;
import dev.assay.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** What pods find in their cluster: images, claims and secrets, the first two as folders. */
final class Node {
    private static final boolean ROOT = new UnixSystem().getUid() == 0;

    private final Path folder;
    private final Map<String, Map<String, String>> secrets;

    Node(Path folder, Map<String, Map<String, String>> secrets) throws IOException {
        this.folder = Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx--x--x"));
        this.secrets = secrets;
    }

    /** The checkout whose packages the scripts take, once it is known to have this module's. */
    static Path packaged(String module) {
        Path build =
                Path.of(System.getenv().getOrDefault("ASSAY_BUILD", Needs.root().toString()));
        return Files.exists(build.resolve(module).resolve("target/quarkus-app/quarkus-run.jar"))
                ? build
                : Needs.missing(module + " packaged (./mvnw -Pservices package)");
    }

    Path claim(String name) throws IOException {
        return Files.createDirectories(folder.resolve("claims").resolve(name));
    }

    /** A new folder, for the volumes that go with their pod. */
    Path scratch(String pod) throws IOException {
        return Files.createDirectory(folder.resolve(pod + "-" + UUID.randomUUID()));
    }

    Path image(String reference) {
        String name = reference.replaceAll(".*/|:[^/]*$", "");
        Path image = folder.resolve("images").resolve(name);
        if (!Files.exists(image)) {
            packaged(name.equals("cli") ? name : "services/" + name);
            Program.run("scripts/stage", name, image).ok();
        }
        return image;
    }

    String secret(JsonNode name, JsonNode key) {
        return requireNonNull(secrets.get(name.asText()).get(key.asText()), key::asText);
    }

    /** Under root, a user namespace alone would leave the process root's access to files. */
    List<Object> becoming(int user) {
        return ROOT
                ? List.of(Needs.program("setpriv"), "--reuid=" + user, "--regid=" + user, "--clear-groups")
                : List.of();
    }

    /** Makes a volume writable for a pod, as its fsGroup does. */
    Path give(Path volume, int user) throws IOException {
        return ROOT ? Files.setAttribute(volume, "unix:uid", user) : volume;
    }
}
