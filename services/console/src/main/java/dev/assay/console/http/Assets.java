package dev.assay.console.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.report.Page;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The pages' own files, which hold no data and so need no token. */
final class Assets {
    private static final Pattern NAME = Pattern.compile("/([a-z]+\\.(html|css|js|svg))");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

    private Assets() {}

    record Asset(String type, byte[] content) {}

    static Optional<Asset> at(String path) {
        if (path.equals("/page.css")) {
            return Optional.of(new Asset("text/css", Page.style().getBytes(UTF_8)));
        }
        Matcher name = NAME.matcher(path.equals("/") ? "/index.html" : path);
        if (!name.matches()) {
            return Optional.empty();
        }
        try (InputStream in = Assets.class.getResourceAsStream("/dev/assay/console/web/" + name.group(1))) {
            return in == null
                    ? Optional.empty()
                    : Optional.of(new Asset(requireNonNull(TYPES.get(name.group(2))), in.readAllBytes()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
