package dev.assay.console.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.core.BadInput;
import dev.assay.core.Sha256;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import java.security.MessageDigest;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides who may talk to the console. */
public final class Guard {
    private static final String COOKIE = "assay_console";
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[?::1]?");
    private static final Pattern ADDRESS = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|\\[[0-9a-f:]+]");

    private final boolean local;
    private final Set<String> names;
    private final Optional<String> token;

    /**
     * @param bound the address that the server listens on
     * @param names further host names under which people reach it
     */
    public Guard(String bound, List<String> names, Optional<String> token) {
        this.local = LOOPBACK.matcher(bound).matches();
        this.names = Stream.concat(names.stream(), Stream.of(bound))
                .map(name -> name.toLowerCase(Locale.ROOT))
                .collect(Collectors.toUnmodifiableSet());
        this.token = token;
        if (!local && token.isEmpty()) {
            throw new BadInput("The console will not listen on " + bound + " without a token. Set ASSAY_CONSOLE_TOKEN"
                    + " or --console-token-file, or keep --http-host at 127.0.0.1.");
        }
    }

    /** Refuses what another site's page could make a browser send. */
    void checkOrigin(HttpServerRequest request) {
        if (!knownHost(request)) {
            throw new Refusal(403, "The console does not answer to this host name. Add it to --console-hosts.");
        }
        HostAndPort authority = request.authority();
        String self = authority.host() + (authority.port() < 0 ? "" : ":" + authority.port());
        String origin = request.getHeader("Origin");
        boolean foreign = origin != null
                && !origin.equalsIgnoreCase("http://" + self)
                && !origin.equalsIgnoreCase("https://" + self);
        String site = Objects.requireNonNullElse(request.getHeader("Sec-Fetch-Site"), "none");
        boolean link = request.method().equals(HttpMethod.GET)
                && "/".equals(request.path())
                && "document".equals(request.getHeader("Sec-Fetch-Dest"));
        if (foreign || !(site.equals("none") || site.equals("same-origin") || link)) {
            throw new Refusal(403, "The console answers only its own pages. Open it directly.");
        }
    }

    /** Beyond loopback, probes and scrapers name the process in ways that nobody can list. */
    boolean admitsProbe(HttpServerRequest request) {
        return !local || knownHost(request);
    }

    private boolean knownHost(HttpServerRequest request) {
        HostAndPort authority = request.authority();
        return authority != null && known(authority.host().toLowerCase(Locale.ROOT));
    }

    boolean signedIn(HttpServerRequest request) {
        if (token.isEmpty()) {
            return true;
        }
        Cookie cookie = request.getCookie(COOKIE);
        return same(request.getHeader("Authorization"), "Bearer " + token.get())
                || (cookie != null && same(cookie.getValue(), session()));
    }

    /** The Set-Cookie header with which a browser needs the token only once. Scripts cannot read it. */
    String cookie(HttpServerRequest request) {
        boolean secure =
                Objects.requireNonNullElse(request.getHeader("Origin"), "").startsWith("https:");
        return COOKIE + "=" + session() + "; Path=/; HttpOnly; SameSite=Strict" + (secure ? "; Secure" : "");
    }

    private String session() {
        return Sha256.of("console session " + token.orElse(""));
    }

    /** Rebinding needs a name that its owner can repoint, so a plain address is safe where the console is public. */
    private boolean known(String host) {
        return LOOPBACK.matcher(host).matches()
                || names.contains(host)
                || (!local && ADDRESS.matcher(host).matches());
    }

    private static boolean same(@Nullable String given, String expected) {
        return given != null && MessageDigest.isEqual(given.getBytes(UTF_8), expected.getBytes(UTF_8));
    }
}
