package org.elmrt.service;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.elmrt.control.Profile;
import org.elmrt.detect.Detector;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Model;
import org.elmrt.respond.ClosedLoop;
import org.elmrt.respond.ModelResponder;

/** What each order does to a running {@link Service}. */
record Orders(Service service, ConsoleLog log) {
    /** Returns the answer. */
    String obey(OrderSocket.Order order, List<String> arguments) throws IOException {
        if (order == OrderSocket.Order.SETPOINT
                ? arguments.isEmpty()
                : arguments.size() > (order == OrderSocket.Order.PROFILE ? 1 : 0)) {
            throw new BadInputException(
                    "setpoint takes values, profile may take a file, and the other orders take nothing");
        }
        return switch (order) {
            case STATUS -> service.totals();
            case FREEZE -> setLearning(false);
            case RESUME -> setLearning(true);
            case NORMAL -> declareNormal();
            case SETPOINT -> setSetpoints(arguments);
            case PROFILE -> arguments.isEmpty() ? restartProfile() : startProfile(Path.of(arguments.get(0)));
            case SAVE -> {
                service.save();
                yield "saved";
            }
            case RELOAD, RESET ->
                service.reload(order == OrderSocket.Order.RESET)
                        ? "running the model file as it was trained"
                        : "the model file has not changed; learning goes on";
        };
    }

    private String setLearning(boolean on) {
        service.betweenFrames(responder -> responder.estimator().setLearning(on));
        log.accept(on ? "learning is resumed" : "learning is frozen");
        return on ? "learning" : "frozen";
    }

    private String declareNormal() {
        service.betweenFrames(responder -> {
            if (!(responder.estimator() instanceof Detector detector)) {
                throw new BadInputException("only a model from 'train --anomaly' has a normal state");
            }
            detector.declareNormal();
        });
        log.accept("the present state is declared normal");
        return "learning the present state as normal";
    }

    private String setSetpoints(List<String> words) {
        service.betweenFrames(responder -> closedLoop(responder).order(words, "a setpoint"));
        return logged("the setpoint is " + String.join(" ", words));
    }

    private String startProfile(Path file) {
        if (!(service.model() instanceof Model model)
                || service.schema().commands().isEmpty()) {
            throw openLoop();
        }
        Profile profile = ProfileFile.read(file, model.signals());
        service.betweenFrames(responder -> closedLoop(responder).setpoints().start(profile));
        return logged("the profile " + file + " starts, and takes " + Math.round(profile.length()) + " samples");
    }

    private String restartProfile() {
        service.betweenFrames(responder -> closedLoop(responder).setpoints().restart());
        return logged("the profile starts again");
    }

    private String logged(String answer) {
        log.accept(answer);
        return answer;
    }

    private static ClosedLoop closedLoop(ModelResponder responder) {
        if (responder instanceof ClosedLoop loop) {
            return loop;
        }
        throw openLoop();
    }

    private static BadInputException openLoop() {
        return new BadInputException("only a closed loop has setpoints; 'run' closes one with --limits and --safe");
    }
}
