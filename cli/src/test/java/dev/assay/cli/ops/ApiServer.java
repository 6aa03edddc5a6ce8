package dev.assay.cli.ops;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.assay.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A real Kubernetes API server and its etcd, on loopback, without nodes or controllers. */
final class ApiServer implements AutoCloseable {
    private final List<Process> processes = new ArrayList<>();
    private final Path folder;
    private final Path config;

    ApiServer(Path folder) {
        this.folder = folder;
        this.config = folder.resolve("kubeconfig");
    }

    void start() throws IOException, GeneralSecurityException {
        String etcd = "http://127.0.0.1:" + Program.freePort();
        String peer = "http://127.0.0.1:" + Program.freePort();
        int port = Program.freePort();
        String token = UUID.randomUUID().toString();
        Path tokens = Files.writeString(folder.resolve("tokens.csv"), token + ",admin,1,system:masters\n");
        Path key = Files.writeString(folder.resolve("signing.key"), signingKey());
        Files.writeString(config, """
                apiVersion: v1
                kind: Config
                current-context: test
                clusters: [{name: test, cluster: {server: "https://127.0.0.1:%d", certificate-authority: apiserver.crt}}]
                users: [{name: test, user: {token: "%s"}}]
                contexts: [{name: test, context: {cluster: test, user: test}}]
                """.formatted(port, token));
        launch(
                "etcd",
                "--data-dir=" + folder.resolve("etcd"),
                "--unsafe-no-fsync",
                "--listen-client-urls=" + etcd,
                "--advertise-client-urls=" + etcd,
                "--listen-peer-urls=" + peer,
                "--initial-advertise-peer-urls=" + peer,
                "--initial-cluster=default=" + peer);
        launch(
                "kube-apiserver",
                "--etcd-servers=" + etcd,
                "--bind-address=127.0.0.1",
                "--advertise-address=127.0.0.1",
                "--endpoint-reconciler-type=none",
                "--secure-port=" + port,
                "--cert-dir=" + folder,
                "--token-auth-file=" + tokens,
                "--service-account-key-file=" + key,
                "--service-account-signing-key-file=" + key,
                "--service-account-issuer=https://127.0.0.1",
                "--service-cluster-ip-range=10.0.0.0/24",
                // Only a controller would lift the finalizer that this puts on claims.
                "--disable-admission-plugins=StorageObjectInUseProtection");
        await().atMost(Duration.ofMinutes(8))
                .pollInterval(Duration.ofMillis(500))
                .untilAsserted(() -> kubectl("get", "--raw=/readyz").ok());
    }

    Program.Result kubectl(Object... arguments) {
        return Program.run(
                Needs.program("kubectl"),
                "--kubeconfig=" + config,
                "--cache-dir=" + folder.resolve("cache"),
                List.of(arguments));
    }

    Program.Result helm(Object... arguments) {
        ProcessBuilder helm = Program.of(Needs.program("helm"), "--kubeconfig=" + config, List.of(arguments));
        helm.environment().put("KUBECACHEDIR", folder.resolve("cache").toString());
        return Program.run(helm);
    }

    Program.Result create(List<?> objects, String... flags) throws IOException {
        Path file = Files.createTempFile(folder, "objects", ".json");
        new ObjectMapper().writeValue(file.toFile(), Map.of("apiVersion", "v1", "kind", "List", "items", objects));
        return kubectl("create", "--filename=" + file, List.of(flags));
    }

    private void launch(String program, String... flags) throws IOException {
        processes.add(Program.of(Needs.program(program), List.of(flags))
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(program + ".log").toFile())
                .start());
    }

    private static String signingKey() throws GeneralSecurityException {
        byte[] key = KeyPairGenerator.getInstance("RSA")
                .generateKeyPair()
                .getPrivate()
                .getEncoded();
        return "-----BEGIN PRIVATE KEY-----\n" + Base64.getMimeEncoder().encodeToString(key)
                + "\n-----END PRIVATE KEY-----\n";
    }

    @Override
    public void close() {
        processes.forEach(Program::kill);
    }
}
