package dev.assay.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.core.BadInput;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;

/** Asks for an address with GET. It follows redirects itself, so that a token goes to its own server alone. */
record Web(URI address, Optional<String> token) {
    private static final int REDIRECTS = 8;
    private static final int CONNECT_MILLIS = 10_000;
    private static final int SILENCE_MILLIS = 60_000;

    static Web of(String address, Optional<String> token) {
        try {
            URI parsed = new URI(address.replace(" ", "%20"));
            if (parsed.getHost() != null && parsed.getPort() <= 0xFFFF && isWeb(parsed)) {
                return new Web(parsed, token);
            }
        } catch (URISyntaxException e) {
            // Its message would repeat the address with any secret in it.
        }
        throw new BadInput(Addresses.shown(address) + " is not a valid address. Check its spelling.");
    }

    private static boolean isWeb(URI address) {
        return "https".equalsIgnoreCase(address.getScheme()) || "http".equalsIgnoreCase(address.getScheme());
    }

    /** Tries again after what may pass, and stops with {@link BadInput} if the server refuses. */
    HttpURLConnection insist(String name, Map<String, String> headers) {
        for (int attempt = 1; ; attempt++) {
            try {
                HttpURLConnection reply = ask(headers);
                int status = reply.getResponseCode();
                if (status / 100 == 2 || status == 416) {
                    return reply;
                }
                reply.disconnect();
                String access = name.startsWith("hf:")
                        ? "; for a private or gated dataset, set HF_TOKEN"
                        : " and that you may read it";
                throw new BadInput("Cannot read " + name + ": the server answers " + status + ". Check the address"
                        + access + ".");
            } catch (IOException e) {
                Download.pause(name, attempt, e);
            }
        }
    }

    /** Throws {@code IOException} for a fault or an answer that may pass. */
    HttpURLConnection ask(Map<String, String> headers) throws IOException {
        URI next = address;
        for (int hop = 0; hop <= REDIRECTS; hop++) {
            HttpURLConnection reply = (HttpURLConnection) next.toURL().openConnection();
            reply.setInstanceFollowRedirects(false);
            reply.setConnectTimeout(CONNECT_MILLIS);
            reply.setReadTimeout(SILENCE_MILLIS);
            reply.setRequestProperty("User-Agent", "assay");
            reply.setRequestProperty("Accept", "*/*");
            reply.setRequestProperty("Accept-Encoding", "identity");
            headers.forEach(reply::setRequestProperty);
            if (isHome(next)) {
                authorization().ifPresent(value -> reply.setRequestProperty("Authorization", value));
            }
            int status = reply.getResponseCode();
            String location = reply.getHeaderField("Location");
            if (status >= 500 || status == 429 || status == 408) {
                reply.disconnect();
                throw new IOException("the server answers " + status);
            }
            if (status / 100 != 3 || location == null) {
                return reply;
            }
            reply.disconnect();
            next = follow(next, location);
        }
        throw new IOException("it redirects without end");
    }

    private boolean isHome(URI other) {
        return address.getScheme().equalsIgnoreCase(other.getScheme())
                && address.getHost().equalsIgnoreCase(other.getHost())
                && address.getPort() == other.getPort();
    }

    private Optional<String> authorization() {
        return token.map(value -> "Bearer " + value)
                .or(() -> Optional.ofNullable(address.getUserInfo())
                        .map(user -> "Basic " + Base64.getEncoder().encodeToString(user.getBytes(UTF_8))));
    }

    /** Another page of this server's answer, or the place that it sends to. Never from https to http. */
    static URI follow(URI from, String location) throws IOException {
        try {
            URI to = from.resolve(new URI(location.replace(" ", "%20")));
            boolean weaker = "https".equalsIgnoreCase(from.getScheme()) && !"https".equalsIgnoreCase(to.getScheme());
            if (isWeb(to) && to.getHost() != null && !weaker) {
                return to;
            }
        } catch (URISyntaxException e) {
            // Its message would repeat the address, which may be signed.
        }
        throw new IOException("it redirects to an address that is invalid or less secure");
    }

    Web at(URI other) {
        return new Web(other, isHome(other) ? token : Optional.empty());
    }

    @Override
    public String toString() {
        return Addresses.shown(address.toString());
    }
}
