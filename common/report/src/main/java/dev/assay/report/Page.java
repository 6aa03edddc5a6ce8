package dev.assay.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.files.Destination;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One self-contained file: no script, no request, light and dark. */
public final class Page {
    /** What a page may do, which is nothing but use its own style sheet. */
    public static final String POLICY = "default-src 'none'; style-src 'unsafe-inline'";

    private final String title;
    private final Html header;
    private final Html contents = Html.of("nav").with("aria-label", "Contents");
    private final Html main = Html.of("main");
    private int sections;

    public Page(String title, String subtitle) {
        this.title = title;
        this.header = Html.of("header.masthead", Html.of("p.brand", "Assay"), Html.of("h1", title))
                .add(Html.of("p.muted", subtitle), contents);
    }

    /** Adds content outside any section, such as the figures and warnings that open a page. */
    public Page add(@Nullable Object... content) {
        main.add(content);
        return this;
    }

    public Page section(String heading, @Nullable Object... content) {
        String id = "part-" + ++sections;
        contents.add(Html.of("a", heading).with("href", "#" + id));
        main.add(Html.of("section", Html.of("h2", heading).with("id", id)).add(content));
        return this;
    }

    /** A row of {@link #figure}s. */
    public static Html figures(Html... figures) {
        return Html.of("div.figures", List.of(figures));
    }

    /** One large number with what it is. */
    public static Html figure(String label, String value, String detail) {
        return Html.of(
                "div.figure", Html.of("span.label", label), Html.of("strong", value), Html.of("span.muted", detail));
    }

    public static Html note(String sentence) {
        return Html.of("p.note", sentence);
    }

    public static Html warning(String sentence) {
        return Html.of("p.note.warn", sentence);
    }

    /** Somebody's text, with its line breaks and its own direction. */
    public static Html quote(String text) {
        return Html.of("div.text", text).with("dir", "auto");
    }

    /** The style sheet, which the console serves too. */
    public static String style() {
        try (InputStream in = Page.class.getResourceAsStream("page.css")) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String render() {
        return """
                <!doctype html>
                <html lang="en"><head><meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <meta name="generator" content="Assay report 1">
                <meta http-equiv="Content-Security-Policy" content="%s">
                %s<style>%s</style></head>
                %s</html>
                """.formatted(POLICY, Html.of("title", title), style(), Html.of("body.report", header, main));
    }

    /** The file appears only when it is whole. */
    public void write(Path file) {
        Destination.of(file).writeWhole(render().getBytes(UTF_8));
    }
}
