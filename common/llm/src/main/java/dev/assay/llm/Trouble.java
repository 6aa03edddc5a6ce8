package dev.assay.llm;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Why a request brought no completion. {@code pause} is how long the server asked us to wait; zero if it did not say. */
record Trouble(Kind kind, String reason, Duration pause) {
    enum Kind {
        /** A wrong key, address or model, or an exhausted quota: waiting does not help. */
        FATAL,
        RATE_LIMITED,
        PASSING,
        TOO_LONG,
        FILTERED,
        /** The server did not like something in the request. */
        INVALID
    }

    private static final Pattern QUOTA = Pattern.compile("insufficient_quota|billing_hard_limit");
    private static final Pattern TOO_LONG = Pattern.compile(
            "context_length_exceeded|exceed_context_size|maximum context length|maximum model length|context (size|window|length)|prompt is too long|string_above_max_length");
    private static final Pattern NO_MODEL = Pattern.compile(
            "model_not_found|invalid_api_key|invalid model|unknown model|model\\b.{0,200}(not found|does not exist)");
    private static final Pattern FILTERED = Pattern.compile("content_filter|content_policy|invalid_prompt");

    static Trouble of(Kind kind, String reason) {
        return new Trouble(kind, reason, Duration.ZERO);
    }

    static Trouble of(int status, HttpHeaders headers, JsonNode json, String body) {
        JsonNode error = json.has("error") ? json.path("error") : json;
        String message = error.isTextual()
                ? error.asText()
                : error.path("message").asText(error.path("detail").asText(""));
        String codes = Stream.of("code", "type", "param")
                .map(error::path)
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .distinct()
                .collect(Collectors.joining(", "));
        String said =
                excerpt(message.isBlank() ? body : message) + (codes.isEmpty() ? "" : " (" + excerpt(codes) + ")");
        return new Trouble(
                kind(status, said.toLowerCase(Locale.ROOT)), ("HTTP " + status + " " + said).strip(), pause(headers));
    }

    private static Kind kind(int status, String said) {
        if (QUOTA.matcher(said).find()
                || status / 100 == 3
                || Set.of(401, 402, 404, 405, 407).contains(status)) {
            return Kind.FATAL;
        }
        if (status == 429) {
            return Kind.RATE_LIMITED;
        }
        if (status == 413 || (status < 500 && TOO_LONG.matcher(said).find())) {
            return Kind.TOO_LONG;
        }
        if (status == 408 || status == 409 || status / 100 != 4) {
            return Kind.PASSING;
        }
        if (FILTERED.matcher(said).find()) {
            return Kind.FILTERED;
        }
        return status == 403 || NO_MODEL.matcher(said).find() ? Kind.FATAL : Kind.INVALID;
    }

    private static Duration pause(HttpHeaders headers) {
        Optional<String> millis = headers.firstValue("retry-after-ms").filter(Trouble::numeric);
        if (millis.isPresent()) {
            return Duration.ofMillis((long) Math.ceil(Double.parseDouble(millis.get())));
        }
        String after = headers.firstValue("retry-after").orElse("0");
        if (numeric(after)) {
            return Duration.ofMillis((long) (1000 * Double.parseDouble(after)));
        }
        try {
            Duration until =
                    Duration.between(Instant.now(), ZonedDateTime.parse(after, DateTimeFormatter.RFC_1123_DATE_TIME));
            return until.isNegative() ? Duration.ZERO : until;
        } catch (DateTimeParseException e) {
            return Duration.ZERO;
        }
    }

    private static boolean numeric(String text) {
        return text.matches("\\d{1,12}(\\.\\d+)?");
    }

    /** Another's words, made fit for one line of a terminal or a log. */
    static String excerpt(String text) {
        String line = text.codePoints()
                .limit(400)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
        return line.replaceAll("[\\p{Cc}\\p{Cf}\\s]+", " ").strip() + (line.length() < text.length() ? "…" : "");
    }
}
