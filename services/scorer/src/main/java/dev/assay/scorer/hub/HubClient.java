package dev.assay.scorer.hub;

import dev.assay.core.BadInput;
import dev.assay.core.Failure;
import dev.assay.core.Progress;
import dev.assay.core.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The hub's HTTP: describes a file with HEAD, and downloads it against the checksum that this gave. */
final class HubClient {
    private static final Pattern CHECKSUM = Pattern.compile("[0-9a-f]{40}|[0-9a-f]{64}");
    private static final int REDIRECTS = 5;
    private static final int ATTEMPTS = 3;
    private static final int CONNECT_MILLIS = 10_000;
    private static final int SILENCE_MILLIS = 120_000;

    /** A file at a commit. The checksum is a SHA-256 for large files, and Git's blob id for the others. */
    record Entry(String repository, String commit, String file, String checksum, long size) {}

    private final String endpoint;
    private final Optional<String> token;

    HubClient(String endpoint, Optional<String> token) {
        this.endpoint = endpoint.replaceAll("/+$", "");
        this.token = token;
    }

    Optional<Entry> describe(String repository, String revision, String file) {
        try {
            HttpURLConnection reply = ask("HEAD", address(repository, revision, file));
            int status = reply.getResponseCode();
            if (status == 404) {
                return Optional.empty();
            }
            if (status == 401 || status == 403) {
                throw new BadInput(
                        "There is no folder " + repository + ", and the hub refused that name (HTTP " + status
                                + "). Check it; for a private or gated model, set HF_TOKEN to a token that may read it.");
            }
            if (status >= 400) {
                throw new IOException("HTTP " + status);
            }
            String checksum =
                    header(reply, "x-linked-etag", "etag").replace("W/", "").replace("\"", "");
            String commit = header(reply, "x-repo-commit", "x-repo-commit");
            String size = header(reply, "x-linked-size", "content-length");
            if (!CHECKSUM.matcher(checksum).matches()
                    || !CHECKSUM.matcher(commit).matches()) {
                throw new IOException("its answer has no checksum or revision");
            }
            return Optional.of(new Entry(
                    repository,
                    commit,
                    file,
                    checksum,
                    size.matches("\\d{1,18}") ? Long.parseLong(size) : Progress.UNKNOWN));
        } catch (IOException e) {
            throw unreachable(repository, e);
        }
    }

    /** Writes the file, going on from where a broken connection stopped. */
    void download(Entry entry, Path target, Progress progress) throws IOException {
        Files.write(target, new byte[0]);
        for (int attempt = 1; ; attempt++) {
            try {
                append(entry, target, progress);
                break;
            } catch (IOException e) {
                if (attempt == ATTEMPTS) {
                    throw unreachable(entry.repository(), e);
                }
            }
        }
        if (!checksum(target, entry.checksum().length()).equals(entry.checksum())) {
            throw new Failure("The download of " + entry.file() + " of " + entry.repository()
                    + " does not match the hub's checksum, and was discarded. Try again, or check HF_ENDPOINT.");
        }
    }

    private void append(Entry entry, Path target, Progress progress) throws IOException {
        long done = Files.size(target);
        HttpURLConnection reply = ask("GET", address(entry.repository(), entry.commit(), entry.file()), done);
        if (reply.getResponseCode() / 100 != 2) {
            throw new IOException("HTTP " + reply.getResponseCode());
        }
        boolean resumed = reply.getResponseCode() == 206;
        done = resumed ? done : 0;
        try (InputStream in = reply.getInputStream();
                OutputStream out = resumed
                        ? Files.newOutputStream(target, StandardOpenOption.APPEND)
                        : Files.newOutputStream(target)) {
            byte[] buffer = new byte[1 << 16];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                out.write(buffer, 0, count);
                done += count;
                if (entry.size() > 1 << 20) {
                    progress.update("Downloading " + entry.file(), done >> 20, entry.size() >> 20, "MB");
                }
            }
        }
        if (done < entry.size()) {
            throw new IOException("the connection ended after " + done + " of " + entry.size() + " bytes");
        }
    }

    private HttpURLConnection ask(String method, URI address) throws IOException {
        return ask(method, address, 0);
    }

    /** Follows redirects itself: the token goes to the hub alone, and a HEAD stops at the answer with the checksum. */
    private HttpURLConnection ask(String method, URI first, long from) throws IOException {
        URI address = first;
        for (int hop = 0; hop <= REDIRECTS; hop++) {
            if (!Set.of("http", "https").contains(String.valueOf(address.getScheme())) || address.getHost() == null) {
                throw new IOException("it is not an http or https address");
            }
            boolean home = address.getScheme().equals(first.getScheme())
                    && Objects.equals(address.getRawAuthority(), first.getRawAuthority());
            HttpURLConnection reply = (HttpURLConnection) address.toURL().openConnection();
            reply.setRequestMethod(method);
            reply.setInstanceFollowRedirects(false);
            reply.setConnectTimeout(CONNECT_MILLIS);
            reply.setReadTimeout(SILENCE_MILLIS);
            reply.setRequestProperty("Accept-Encoding", "identity");
            if (from > 0) {
                reply.setRequestProperty("Range", "bytes=" + from + "-");
            }
            if (home && token.isPresent()) {
                if (!token.get().matches("[!-~]+")) {
                    throw new BadInput("HF_TOKEN holds a space or another character that no token has. Set it again.");
                }
                reply.setRequestProperty("Authorization", "Bearer " + token.get());
            }
            int status = reply.getResponseCode();
            String location = reply.getHeaderField("location");
            if (status / 100 != 3
                    || location == null
                    || (method.equals("HEAD") && reply.getHeaderField("x-linked-etag") != null)) {
                return reply;
            }
            address = address.resolve(location);
        }
        throw new IOException("it redirects without end");
    }

    private URI address(String repository, String revision, String file) throws IOException {
        try {
            return new URI(endpoint + "/" + repository + "/resolve/" + revision + "/" + file);
        } catch (URISyntaxException e) {
            throw new IOException("it is not an address", e);
        }
    }

    private Failure unreachable(String repository, IOException cause) {
        return new Failure(
                "Cannot fetch " + repository + " from the model hub at " + endpoint.replaceFirst("//[^/]*@", "//")
                        + " ("
                        + Failure.describe(cause) + "). Check the network and HF_ENDPOINT, give a folder that holds the"
                        + " model, or train with --base none, which needs no download.",
                cause);
    }

    private static String header(HttpURLConnection reply, String preferred, String otherwise) {
        String value = reply.getHeaderField(preferred);
        return value != null ? value : Objects.requireNonNullElse(reply.getHeaderField(otherwise), "");
    }

    private static String checksum(Path file, int digits) throws IOException {
        if (digits == 64) {
            return Sha256.of(file);
        }
        try (InputStream in = Files.newInputStream(file)) {
            MessageDigest digest = MessageDigest.getInstance("SHA-1");
            digest.update(("blob " + Files.size(file) + "\0").getBytes(StandardCharsets.US_ASCII));
            in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
            return HexFormat.of().formatHex(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
