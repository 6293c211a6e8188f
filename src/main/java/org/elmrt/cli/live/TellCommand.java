package org.elmrt.cli.live;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.elmrt.service.OrderSocket;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command
@SuppressWarnings("NullAway.Init")
public final class TellCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "SOCKET", description = "The file given to 'elmrt run --socket'.")
    private Path socket;

    @Parameters(
            index = "1",
            paramLabel = "ORDER",
            description = {
                "status: print the counters.",
                "freeze, resume: switch learning off or on.",
                "normal: have an anomaly model take the present state as normal.",
                "save: write the checkpoint now.",
                "reload: go on with the model file, if it now holds another model.",
                "reset: go on with the model file, and drop what was learned."
            })
    private OrderSocket.Order order;

    @Override
    public Integer call() throws IOException {
        System.out.println(OrderSocket.tell(socket, order));
        return 0;
    }
}
