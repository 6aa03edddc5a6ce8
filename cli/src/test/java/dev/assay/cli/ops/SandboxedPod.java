package dev.assay.cli.ops;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.testing.Needs;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URL;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Does a kubelet's work for one rendered pod, with bubblewrap for a container engine. Each container gets the command,
 * environment, user and mounts of its specification and nothing else, on a read-only root that holds the system's
 * programs and what {@code scripts/stage} lays out for its image. The network is the machine's own.
 */
final class SandboxedPod implements AutoCloseable {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\$|\\$\\((\\w+)\\)");
    private static final Path JAVA_HOME = Path.of(System.getProperty("java.home"));

    private final Node node;
    private final String name;
    private final JsonNode pod;
    private final JsonNode container;
    private final int user;
    private final Path folder;
    private final Process process;

    /** Runs the pod's init containers to their end, then starts its container. */
    SandboxedPod(Node node, String name, JsonNode pod) throws IOException {
        this.node = node;
        this.name = name;
        this.pod = pod;
        this.container = pod.at("/containers/0");
        this.user = pod.at("/securityContext/runAsUser").asInt();
        this.folder = node.scratch(name);
        for (JsonNode init : pod.path("initContainers")) {
            Program.run(command(init)).ok();
        }
        this.process = command(container)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
    }

    void awaitProbes() {
        for (String probe : List.of("startupProbe", "readinessProbe", "livenessProbe")) {
            String path = container.path(probe).at("/httpGet/path").asText();
            await().atMost(Duration.ofMinutes(8))
                    .failFast(() -> assertThat(process.isAlive()).as(this::log).isTrue())
                    .ignoreExceptionsInstanceOf(IOException.class)
                    .untilAsserted(() -> get(path));
        }
    }

    /** The body of a successful answer from the container's port, asked with these header names and values. */
    String get(String path, String... headers) throws IOException {
        URL url = URI.create("http://127.0.0.1:" + container.at("/ports/0/containerPort") + path)
                .toURL();
        HttpURLConnection connection = (HttpURLConnection) url.openConnection();
        connection.setReadTimeout(30_000);
        for (int i = 0; i < headers.length; i += 2) {
            connection.setRequestProperty(headers[i], headers[i + 1]);
        }
        assertThat(connection.getResponseCode())
                .as(() -> path + " of " + name + "\n" + log())
                .isEqualTo(200);
        try (InputStream body = connection.getInputStream()) {
            return new String(body.readAllBytes(), UTF_8);
        }
    }

    /** SIGTERM, as at a scale-down. */
    void terminate() {
        process.children().forEach(ProcessHandle::destroy);
    }

    int awaitExit() throws InterruptedException {
        assertThat(process.waitFor(10, TimeUnit.MINUTES)).as(this::log).isTrue();
        return process.exitValue();
    }

    /** The output, once the container has ended well. */
    String succeeded() throws InterruptedException {
        assertThat(awaitExit()).as(this::log).isZero();
        return log();
    }

    String log() {
        try {
            return Files.readString(folder.resolve("log"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ProcessBuilder command(JsonNode container) throws IOException {
        Map<String, String> environment = environment(container);
        List<Object> sandbox = new ArrayList<>(node.becoming(user));
        sandbox.add(List.of(Needs.program("bwrap"), "--unshare-user", "--cap-drop", "ALL"));
        sandbox.add(List.of("--uid", user, "--gid", pod.at("/securityContext/runAsGroup")));
        for (Object system : List.of("/usr", "/bin", "/lib", "/lib64", "/sys", "/proc", JAVA_HOME)) {
            sandbox.add(List.of("--ro-bind-try", system, system));
        }
        // One by one, so that the pod's own mounts can go beside them.
        try (DirectoryStream<Path> system =
                Files.newDirectoryStream(Path.of("/etc"), "{java*,ssl,hosts,ld.so.cache}")) {
            system.forEach(path -> sandbox.add(List.of("--ro-bind", path, path)));
        }
        sandbox.add(List.of(
                "--dev", "/dev", "--ro-bind", node.image(container.path("image").asText()), "/opt/assay"));
        for (JsonNode mount : container.path("volumeMounts")) {
            String kind = mount.path("readOnly").asBoolean() ? "--ro-bind" : "--bind";
            sandbox.add(List.of(
                    kind,
                    node.give(volume(mount.path("name").asText()), user),
                    mount.path("mountPath").asText()));
        }
        sandbox.add(List.of(
                "--remount-ro", "/", "--chdir", container.path("workingDir").asText()));
        container.path("command").forEach(word -> sandbox.add(expand(word.asText(), environment)));
        ProcessBuilder builder = Program.of(sandbox).directory(folder.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        return builder;
    }

    private Map<String, String> environment(JsonNode container) {
        Map<String, String> values = new HashMap<>(Map.of("PATH", JAVA_HOME + "/bin:/usr/bin:/bin", "LANG", "C.UTF-8"));
        for (JsonNode variable : container.path("env")) {
            JsonNode secret = variable.at("/valueFrom/secretKeyRef");
            String value = expand(variable.path("value").asText(), values);
            if (secret.isObject()) {
                value = node.secret(secret.path("name"), secret.path("key"));
            } else if (variable.at("/valueFrom/fieldRef/fieldPath").asText().equals("metadata.name")) {
                value = name;
            }
            values.put(variable.path("name").asText(), value);
        }
        return values;
    }

    private static String expand(String text, Map<String, String> values) {
        return REFERENCE
                .matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(
                        match.group(1) == null ? "$" : values.getOrDefault(match.group(1), match.group())));
    }

    private Path volume(String volumeName) throws IOException {
        for (JsonNode volume : pod.path("volumes")) {
            if (!volume.path("name").asText().equals(volumeName)) {
                continue;
            }
            if (volume.has("persistentVolumeClaim")) {
                return node.claim(volume.at("/persistentVolumeClaim/claimName").asText());
            }
            Path own = Files.createDirectories(folder.resolve(volumeName));
            for (JsonNode item : volume.at("/secret/items")) {
                Files.writeString(
                        own.resolve(item.path("path").asText()),
                        node.secret(volume.at("/secret/secretName"), item.path("key")));
            }
            return own;
        }
        return node.claim(volumeName + "-" + name);
    }

    @Override
    public void close() {
        Program.kill(process);
    }
}
