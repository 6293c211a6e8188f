package org.elmrt.hil;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.elmrt.control.ControlStatus;
import org.elmrt.hil.Trial.Sample;

/** Measures a trace against its scenario's criteria. */
public final class Judge {
    private final Scenario scenario;
    private final List<Sample> trace;
    private final List<CommandJudge> commands;

    private Judge(Scenario scenario, List<Sample> trace) {
        this.scenario = scenario;
        this.trace = trace;
        commands = IntStream.range(0, scenario.limits().size())
                .mapToObj(j -> new CommandJudge(scenario, trace, j))
                .toList();
    }

    /** The commands' limits are always checked. */
    public static List<Check> checks(Scenario scenario, List<Sample> trace) {
        return new Judge(scenario, trace).checks();
    }

    private List<Check> checks() {
        List<Check> checks = new ArrayList<>();
        for (int output = 0; output < scenario.criteria().size(); output++) {
            checks.addAll(new OutputJudge(scenario, trace, output).checks());
        }
        commands.forEach(command -> checks.addAll(command.checks()));
        scenario.deadlineMisses()
                .ifPresent(most -> checks.add(Check.counted(
                        "deadline misses",
                        most,
                        where(k ->
                                trace.get(k).delivered() && !trace.get(k).turn().wasAnswered()))));
        for (Fault fault : scenario.faults()) {
            String name =
                    "samples to safe in the " + fault.kind() + " fault" + scenario.which(fault) + " at " + fault.at();
            fault.timeToSafe()
                    .ifPresent(most -> checks.add(new Check(
                            name,
                            timeToSafe(fault),
                            most,
                            where(k ->
                                    fault.covers(k) && k >= fault.at() + most && !isInFallback(fault, trace.get(k))))));
        }
        return checks;
    }

    private List<Integer> where(IntPredicate fails) {
        return IntStream.range(0, trace.size()).filter(fails).boxed().toList();
    }

    /** Until the host stays in safe or fallback mode. A command that merely equals the safe one does not count. */
    private double timeToSafe(Fault fault) {
        int safeFrom = fault.end();
        while (safeFrom > fault.at() && isInFallback(fault, trace.get(safeFrom - 1))) {
            safeFrom--;
        }
        return safeFrom == fault.end() ? Double.POSITIVE_INFINITY : safeFrom - fault.at();
    }

    /** A fault of the link must make every command safe. One of a sensor or an actuator may leave other loops running. */
    private boolean isInFallback(Fault fault, Sample sample) {
        long safe =
                commands.stream().filter(command -> command.isSafeAt(sample)).count();
        long needed = fault.kind().strikesSensor() || fault.kind().strikesActuator() ? 1 : commands.size();
        return ((sample.status() & ControlStatus.SAFE) != 0 && safe >= needed)
                || (sample.status() & (ControlStatus.NOT_THE_MODEL & ~ControlStatus.SAFE)) != 0;
    }
}
