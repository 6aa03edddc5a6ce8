package dev.assay.cli.ops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Needs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs an outside program to its end. */
final class Program {
    private Program() {}

    record Result(int exit, String out, String err) {
        /** Standard output, once the program is known to have succeeded. */
        String ok() {
            assertThat(exit).as("%s%s", out, err).isZero();
            return out;
        }
    }

    static Result run(Object... command) {
        return run(of(command));
    }

    /** A command in the checkout's root. An argument that is a list stands for its items. */
    static ProcessBuilder of(Object... command) {
        return new ProcessBuilder(words(List.of(command)).toList())
                .directory(Needs.root().toFile());
    }

    private static Stream<String> words(Object part) {
        return part instanceof List<?> items ? items.stream().flatMap(Program::words) : Stream.of(part.toString());
    }

    static Result run(ProcessBuilder command) {
        try {
            Path out = Files.createTempFile("assay-test", ".out");
            Path err = Files.createTempFile("assay-test", ".err");
            Process process = command.redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            try {
                process.getOutputStream().close();
                boolean ended = process.waitFor(10, TimeUnit.MINUTES);
                assertThat(ended)
                        .as("%s ends: %s", command.command(), Files.readString(err))
                        .isTrue();
                return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
            } finally {
                kill(process);
                Files.delete(out);
                Files.delete(err);
            }
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    static void kill(Process process) {
        List<ProcessHandle> descendants = process.descendants().toList();
        descendants.forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
