package dev.assay.messages;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a process says about itself each second on {@link Topic#SERVICES}. Its jobs are numbered from 1, so one that is
 * not above {@code lastJob} and not among {@code openJobs} has ended.
 */
public record Beat(
        int version,
        String process,
        String instance,
        Set<String> services,
        @Nullable String store,
        long lastJob,
        Set<Long> openJobs,
        Map<String, String> facts) {
    public static final int VERSION = 1;
}
