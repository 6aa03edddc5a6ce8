package dev.assay.cli.stream;

import dev.assay.cli.AssayCommand;
import dev.assay.cli.broker.EmbeddedBroker;
import dev.assay.core.Setting;
import java.util.List;

/** A client of a running stream: that of {@code --bootstrap}, or else of an {@code assay serve} on this machine. */
abstract class StreamCommand extends AssayCommand {
    @Override
    protected final List<Setting> settings() {
        return List.of(EmbeddedBroker.PORT);
    }
}
