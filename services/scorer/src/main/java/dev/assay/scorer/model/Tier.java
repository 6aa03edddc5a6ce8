package dev.assay.scorer.model;

/** What scored a text. */
enum Tier {
    FAST("fast"),
    ENCODER("encoder");

    final String id;

    Tier(String id) {
        this.id = id;
    }
}
