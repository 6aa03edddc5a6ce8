package dev.assay.runtime;

import dev.assay.core.Failure;
import dev.assay.core.Progress;
import dev.assay.messages.Service;
import java.util.OptionalLong;

/** Ends a job's wait when its service, or Kafka, is gone. */
final class ServiceWatch {
    private static final int NOTICE_AFTER = 5;

    /** A service that was there gets time to restart. */
    private static final int RESTART_SECONDS = 120;

    private final Cluster cluster;
    private final Presence presence;
    private final Service service;
    private final Progress progress;
    private final long start;
    private final int patience;
    private boolean told;

    ServiceWatch(Cluster cluster, Presence presence, Service service, Progress progress) {
        this.cluster = cluster;
        this.presence = presence;
        this.service = service;
        this.progress = progress;
        start = presence.ticks();
        patience = cluster.settings().integer(ClusterSettings.SERVICE_WAIT, 3, 86_400);
    }

    void check() {
        int restart = Math.max(patience, RESTART_SECONDS);
        if (presence.outage().toSeconds() > restart) {
            // A process that was suspended has missed its beats too, so Kafka itself is asked.
            cluster.await(cluster.admin().describeCluster().nodes());
        }
        OptionalLong heard = presence.lastHeard(service);
        long silence = presence.ticks() - Math.max(start, heard.orElse(start));
        int limit = heard.isPresent() ? restart : patience;
        if (silence > limit) {
            throw new Failure("The " + service.id() + " service is not running on " + cluster.bootstrap()
                    + " with the prefix " + cluster.prefix()
                    + ". Start it, or raise --service-wait if it scales from zero, and run this command again.");
        }
        if (silence > NOTICE_AFTER && !told) {
            told = true;
            progress.note("Waiting up to " + limit + " s for the " + service.id() + " service.");
        }
    }
}
