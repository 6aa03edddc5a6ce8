package dev.assay.runtime;

import dev.assay.core.Setting;
import dev.assay.core.Settings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;

/** Finds out before a slow start whether a port can be had. */
public final class Ports {
    private Ports() {}

    /** Returns the port, or a free one for 0. */
    public static int claim(String host, int port, Setting setting) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.setReuseAddress(true);
            socket.bind(new InetSocketAddress(host, port));
            return socket.getLocalPort();
        } catch (IOException e) {
            throw Settings.wrong(
                    setting,
                    "must name a free port, and " + host + ":" + port + " cannot be used (" + e.getMessage() + ")");
        }
    }
}
