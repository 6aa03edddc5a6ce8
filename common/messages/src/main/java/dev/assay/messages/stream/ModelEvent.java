package dev.assay.messages.stream;

/** A value of the models topic. A rollback names the model that it withdraws. */
public record ModelEvent(int version, String action, String location, String checksum, String time) {
    public static final int VERSION = 1;
    public static final String PUBLISH = "publish";
    public static final String ROLLBACK = "rollback";
}
