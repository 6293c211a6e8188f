package org.elmrt.service;

import java.util.List;
import java.util.stream.Stream;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.elmrt.model.Signature;
import org.elmrt.respond.ModelResponder;

/**
 * What the board of a running loop is known to send and to understand. Another model may take over only within that.
 *
 * @param labelled the channels whose labels may travel as their index
 */
record BoardContract(List<String> inputs, List<String> outputs, List<Channel> labelled, boolean windowed) {
    static BoardContract of(ModelResponder responder) {
        Signature model = responder.estimator().model();
        return new BoardContract(
                responder.schema().required(),
                Stream.concat(responder.schema().commands().stream(), responder.schema().estimates().stream())
                        .toList(),
                Stream.concat(model.inputs().stream(), model.targets().stream())
                        .filter(Channel::isCategorical)
                        .toList(),
                model.window() != null);
    }

    /** Refuses a responder that this board could not serve, or would misread. */
    void require(ModelResponder next) {
        BoardContract wanted = of(next);
        if (!wanted.outputs.equals(outputs)) {
            throw new BadInputException("the new model answers with " + wanted.outputs + ", not " + outputs);
        }
        if (wanted.windowed != windowed) {
            throw new BadInputException("only one of the two models has a window; restart elmrt to change that");
        }
        if (!inputs.containsAll(wanted.inputs)) {
            throw new BadInputException("the new model reads " + wanted.inputs + ", but this run began with " + inputs
                    + "; restart elmrt to add inputs");
        }
        for (String name :
                Stream.concat(wanted.inputs.stream(), outputs.stream()).toList()) {
            if (!wanted.labelsOf(name).equals(labelsOf(name))) {
                throw new BadInputException("the new model's labels of " + name + " are " + wanted.labelsOf(name)
                        + ", not " + labelsOf(name));
            }
        }
    }

    private List<String> labelsOf(String name) {
        return labelled.stream()
                .filter(channel -> channel.name().equals(name))
                .flatMap(channel -> channel.labels().stream())
                .toList();
    }
}
