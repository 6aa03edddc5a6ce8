package dev.assay.files;

import dev.assay.core.Failure;
import dev.assay.core.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;

/**
 * A file on a web server.
 *
 * @param version the ETag or date that the server gave, or empty
 */
record WebSource(String name, Web web, long size, String stamp, String version, boolean seekable) implements Source {
    /** Asks for one byte, since an address that is signed for GET refuses HEAD. */
    static WebSource probe(String address) {
        String name = Addresses.shown(address);
        Web web = Web.of(address, Optional.empty());
        HttpURLConnection reply = web.insist(name, Map.of("Range", "bytes=0-0"));
        String range = Objects.requireNonNullElse(reply.getHeaderField("Content-Range"), "");
        boolean ranged = range.matches(".*/\\d{1,18}");
        long size = ranged
                ? Long.parseLong(range.substring(range.lastIndexOf('/') + 1))
                : range.isEmpty() ? reply.getContentLengthLong() : Progress.UNKNOWN;
        String version = versionOf(reply);
        reply.disconnect();
        // Nothing vouches for a file without a version, so work on it is never resumed.
        String stamp = version.isEmpty() ? UUID.randomUUID().toString() : size + " " + version;
        return new WebSource(name, web, size, stamp, version, ranged);
    }

    private static String versionOf(HttpURLConnection reply) {
        String tag = reply.getHeaderField("ETag");
        return tag != null ? tag : Objects.requireNonNullElse(reply.getHeaderField("Last-Modified"), "");
    }

    @Override
    public InputStream open() {
        return new Download(name, 0, size, this::connect);
    }

    @Override
    public InputStream open(long offset, long length) {
        return new Download(name, offset, offset + length, this::connect);
    }

    private InputStream connect(long from, long to) throws IOException {
        HttpURLConnection reply = web.ask(seekable ? Map.of("Range", "bytes=" + from + "-" + (to - 1)) : Map.of());
        int status = reply.getResponseCode();
        if (status / 100 != 2) {
            reply.disconnect();
            throw new Failure(
                    "Cannot read " + name + ": the server answers " + status + ". Check that you may still read it.");
        }
        if (!version.isEmpty() && !version.equals(versionOf(reply))) {
            reply.disconnect();
            throw Download.changed(name);
        }
        InputStream body = reply.getInputStream();
        if (status != HttpURLConnection.HTTP_PARTIAL) {
            body.skipNBytes(from);
        }
        return body;
    }
}
