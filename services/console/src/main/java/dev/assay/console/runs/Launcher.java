package dev.assay.console.runs;

import dev.assay.console.http.Refusal;
import dev.assay.core.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Starts the {@code assay} command.
 *
 * @param command the program and its first arguments; empty where this installation has none
 * @param environment the settings that a run shares with the console; an empty value removes the variable
 */
public record Launcher(List<String> command, Map<String, String> environment) {
    void check() {
        if (command.isEmpty()) {
            throw Refusal.notNow("This console cannot start runs. Name the assay command in ASSAY_COMMAND.");
        }
    }

    /** Arguments go straight to the program, never through a shell. */
    Process start(List<String> arguments, Path log) {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(command.stream(), arguments.stream()).toList())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(log.toFile());
        environment.forEach(
                (name, value) -> builder.environment().compute(name, (key, old) -> value.isEmpty() ? null : value));
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            return process;
        } catch (IOException e) {
            throw new Failure(
                    "Cannot start " + command.get(0) + " (" + Failure.describe(e) + "). Check ASSAY_COMMAND.", e);
        }
    }

    /** Ids are used again, so a process is known by its start time too. */
    static String identity(ProcessHandle process) {
        return process.pid() + " "
                + process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
    }

    static Optional<ProcessHandle> find(String identity) {
        return ProcessHandle.of(Long.parseLong(identity.substring(0, identity.indexOf(' '))))
                .filter(process -> identity(process).equals(identity));
    }

    /** Asks it to end, which lets it checkpoint, and kills it if it does not. */
    static void end(ProcessHandle process) {
        List<ProcessHandle> family =
                Stream.concat(process.descendants(), Stream.of(process)).toList();
        family.forEach(ProcessHandle::destroy);
        process.onExit().completeOnTimeout(process, 10, TimeUnit.SECONDS).join();
        family.forEach(ProcessHandle::destroyForcibly);
    }
}
