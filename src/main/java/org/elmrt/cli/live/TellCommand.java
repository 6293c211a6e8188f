package org.elmrt.cli.live;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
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
                "setpoint [COL=]VALUE...: set these, and end a profile of those outputs.",
                "profile [FILE.csv]: start this profile, or the last one again.",
                "save: write the checkpoint now.",
                "reload: go on with the model file, if it now holds another model.",
                "reset: go on with the model file, and drop what was learned."
            })
    private OrderSocket.Order order;

    @Parameters(index = "2..*", paramLabel = "ARGUMENT", description = "The setpoints, or the profile's file.")
    private List<String> arguments = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        // The loop may run in another folder.
        Stream<String> words = arguments.stream()
                .map(word -> order == OrderSocket.Order.PROFILE
                        ? Path.of(word).toAbsolutePath().toString()
                        : word);
        System.out.println(OrderSocket.tell(socket, order, words.toArray(String[]::new)));
        return 0;
    }
}
