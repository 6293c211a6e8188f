package org.elmrt.control.planner;

import java.util.Arrays;

/** Gives each stepped command its level for the present. Such a command has two knots: a pulse now, and the value that holds from then on. */
final class LevelChoice {
    private final PlannedCommand[] commands;
    private final PlannedOutput[] outputs;
    private final MoveProgram program;
    private final double[] pulsed;

    LevelChoice(PlannedCommand[] commands, PlannedOutput[] outputs, MoveProgram program) {
        this.commands = commands;
        this.outputs = outputs;
        this.program = program;
        pulsed = new double[program.gradient.length];
    }

    /** Solves the linearised program with unbounded pulses, to see what is owed. Then fixes both knots, there and in the plan. */
    void choose(double[] plan) {
        for (PlannedCommand command : commands) {
            command.expand(plan);
            if (command.isFree() && command.switching != null) {
                program.low[command.at] = Double.NEGATIVE_INFINITY;
                program.high[command.at] = Double.POSITIVE_INFINITY;
            }
        }
        program.solve(plan, pulsed);
        for (PlannedCommand command : commands) {
            int at = command.at;
            Switching atLimit = command.atLimit;
            if (command.isFree() && command.switching != null) {
                double holding = pulsed[at + 1];
                Switching cycle = program.soft.isExceeded() && atLimit != null ? atLimit : command.switching;
                double level = cycle.level(command.previous, holding, pulsed[at] - holding);
                plan[at] = atLimit == null ? level : withinLimits(command, atLimit, level, holding);
                plan[at + 1] = holding;
                command.expand(plan);
                System.arraycopy(plan, at, program.low, at, 2);
                System.arraycopy(plan, at, program.high, at, 2);
            }
        }
    }

    /** The plan takes its pulse for paid, and a level within a cycle leaves it unpaid. So the level is tried on the model itself. */
    private double withinLimits(PlannedCommand command, Switching cycle, double wanted, double holding) {
        cycle.findCycle(holding);
        double best = wanted;
        double least = excess(command, cycle, wanted, holding);
        for (int direction = -1; direction <= 1 && best == wanted; direction += 2) {
            while (least > 0) {
                double next = cycle.beside(best, direction);
                double excess = next == best ? least : excess(command, cycle, next, holding);
                if (!(excess < least)) {
                    break;
                }
                best = next;
                least = excess;
            }
        }
        return best;
    }

    /** The present level can be left at the next step. A new one must be worth its switch. */
    private double excess(PlannedCommand command, Switching cycle, double level, double holding) {
        int steps = level == command.previous ? 1 : Math.min(cycle.stay(level > holding), command.course.length);
        Arrays.fill(command.course, 0, steps, level);
        Arrays.fill(command.course, steps, command.course.length, holding);
        double excess = 0;
        for (PlannedOutput output : outputs) {
            excess += output.counts ? output.excess() : 0;
        }
        return excess;
    }
}
