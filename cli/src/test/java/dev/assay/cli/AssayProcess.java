package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.core.Json;
import dev.assay.testing.Needs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The command in a process of its own, as users run it. Closing kills it. */
public final class AssayProcess implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(8);

    private final Process process;
    private final Path out;
    private final Path err;

    private AssayProcess(Path folder, Map<String, String> environment, List<String> command) throws IOException {
        out = Files.createTempFile("assay", ".out");
        err = Files.createTempFile("assay", ".err");
        out.toFile().deleteOnExit();
        err.toFile().deleteOnExit();
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment()
                .put("ASSAY_CACHE", folder.resolve(".cache").toAbsolutePath().toString());
        // Most tests end before the optimising compiler would pay for itself.
        builder.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
        builder.environment().putAll(environment);
        process = builder.start();
        process.getOutputStream().close();
    }

    /** The launcher of the packaged command, or the one that ASSAY names. */
    public static String launcher() {
        return System.getenv()
                .getOrDefault("ASSAY", Needs.root().resolve("assay").toString());
    }

    /** Starts it in {@code folder}, which also gets its cache and store. */
    public static AssayProcess start(Path folder, Map<String, String> environment, Object... arguments) {
        List<String> command = new ArrayList<>(List.of(launcher()));
        Arrays.stream(arguments).map(Object::toString).forEach(command::add);
        Map<String, String> variables = new HashMap<>(Map.of("ASSAY_NO_BUILD", "true"));
        variables.putAll(environment);
        try {
            return new AssayProcess(folder, variables, command);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static AssayProcess start(Path folder, Object... arguments) {
        return start(folder, Map.of(), arguments);
    }

    /** Runs it to its end, whatever its exit status. */
    public static AssayProcess run(Path folder, Object... arguments) {
        AssayProcess started = start(folder, arguments);
        started.exit();
        return started;
    }

    /** Waits for the end and returns the exit status. */
    public int exit() {
        try {
            if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
                kill();
                throw new AssertionError("The command did not end:\n" + err());
            }
            return process.exitValue();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    /** Waits for the end, and fails unless it was a success. */
    public AssayProcess succeeded() {
        assertThat(exit()).as("exit status, after: %s", err()).isZero();
        return this;
    }

    /** The summary of a successful run with {@code --json}. */
    public JsonNode json() {
        return Json.read(succeeded().out().getBytes(UTF_8), JsonNode.class);
    }

    /** Waits until either output holds this text. */
    public AssayProcess awaitOutput(String text) {
        await().atMost(PATIENCE).until(() -> !process.isAlive() || (out() + err()).contains(text));
        assertThat(out() + err()).contains(text);
        return this;
    }

    public String out() {
        return read(out);
    }

    public String err() {
        return read(err);
    }

    public boolean alive() {
        return process.isAlive();
    }

    public long pid() {
        return process.pid();
    }

    /** SIGTERM; returns the exit status. */
    public int terminate() {
        process.destroy();
        return exit();
    }

    /** kill -9. */
    public void kill() {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        children.forEach(ProcessHandle::destroyForcibly);
    }

    @Override
    public void close() {
        kill();
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
