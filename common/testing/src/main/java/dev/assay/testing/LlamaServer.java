package dev.assay.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A real llama-server on loopback. It is slow: give it short prompts and ask for few tokens. */
public final class LlamaServer implements AutoCloseable {
    public static final String SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";

    private final Process process;
    private final int port;
    private final Path log;

    private LlamaServer(Path gguf, List<String> flags) throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        log = Files.createTempFile("llama-server", ".log");
        List<String> command = new ArrayList<>(List.of(
                Needs.program("llama-server").toString(),
                "--model",
                gguf.toString(),
                "--host",
                "127.0.0.1",
                "--port",
                Integer.toString(port),
                "--ctx-size",
                "4096",
                "--parallel",
                "2",
                // With more, they spin while waiting for each other whenever the machine is busy.
                "--threads",
                "1",
                "--poll",
                "0"));
        command.addAll(flags);
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    /** Serves {@link #SMALL_MODEL}, which is converted once and kept beside the tools. */
    public static LlamaServer start(String... flags) throws IOException, InterruptedException {
        Path gguf = Needs.python()
                .resolveSibling("../../gguf/smollm2-135m-instruct-q8_0.gguf")
                .normalize();
        if (!Files.exists(gguf)) {
            convert(SMALL_MODEL, gguf);
        }
        return start(gguf, flags);
    }

    /** Two slots of 2,048 tokens, unless {@code flags} say otherwise. */
    public static LlamaServer start(Path gguf, String... flags) throws IOException, InterruptedException {
        LlamaServer server = new LlamaServer(gguf, List.of(flags));
        for (int i = 0; i < 1200 && server.process.isAlive(); i++) {
            if (server.healthy()) {
                return server;
            }
            Thread.sleep(100);
        }
        String output = server.log();
        server.close();
        throw new AssertionError("llama-server did not start:\n" + output);
    }

    /** Converts a Llama checkpoint, named by its folder or its id on the hub. */
    public static void convert(String model, Path gguf) throws IOException, InterruptedException {
        Process script = new ProcessBuilder(
                        Needs.python().toString(),
                        Needs.root().resolve("scripts/to_gguf.py").toString(),
                        model,
                        gguf.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(script.getInputStream().readAllBytes(), UTF_8);
        if (script.waitFor() != 0) {
            throw new AssertionError("Converting " + model + " failed:\n" + output);
        }
    }

    public String url() {
        return "http://127.0.0.1:" + port + "/v1";
    }

    public String log() throws IOException {
        return new String(Files.readAllBytes(log), UTF_8);
    }

    private boolean healthy() {
        try (InputStream health =
                URI.create("http://127.0.0.1:" + port + "/health").toURL().openStream()) {
            return health.read() >= 0;
        } catch (IOException starting) {
            return false;
        }
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly().onExit().join();
        Files.deleteIfExists(log);
    }
}
