package org.elmrt.offline.reproduce;

import static org.elmrt.offline.reproduce.Repetitions.PLAIN;
import static org.elmrt.offline.reproduce.Repetitions.format;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.elmrt.offline.reproduce.Repetitions.Trial;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.Trainer;
import org.elmrt.offline.train.grown.BasisGrowth;
import org.elmrt.offline.train.grown.Growth;
import org.elmrt.offline.train.grown.JointGrowth;
import org.elmrt.offline.train.grown.NodeGrowth;

/** Ye's open problem: the coefficients that joint growth needs for an error, beside growth in nodes or in bases. */
final class JointTable {
    private static final int MAX_NODES = 100;
    private static final int MAX_BASES = 12;
    private static final String NOTES = """
            Not in the paper. Output weights vary, on Legendre bases; at most 100 nodes and 12 bases. "Best" is the
            fixed size that turned out to need the fewest coefficients, of 2 to 8 bases or of 5, 10, 20, 30 or 50 nodes:
            a user would have to try them all. EM-JOINT must reach the goal on held-out rows, and the others only on
            the rows that they fit. With one candidate it draws nodes as they do; its default is ten.
            """;

    private final ResultTable table =
            new ResultTable("System, goal", "Method", "Reached", "Coefficients", "Nodes", "Bases", "Test dB");
    private final int seeds;

    private JointTable(int seeds) {
        this.seeds = seeds;
    }

    static String run(int seeds) {
        JointTable joint = new JointTable(seeds);
        joint.rows(TimeVaryingSystem.PERCEPTRON, -30);
        joint.rows(TimeVaryingSystem.MLP, -22);
        joint.rows(TimeVaryingSystem.NARENDRA, -22);
        return joint.table.withNotes(NOTES);
    }

    private void rows(TimeVaryingSystem system, int decibels) {
        double goal = Repetitions.rmse(decibels);
        Settings byNodes = PLAIN.with(Settings.MAX_NODES, MAX_NODES);
        Settings byBases = PLAIN.with(Growth.MAX_BASES, MAX_BASES);
        List<Repetitions> fixedBases = new ArrayList<>();
        for (int bases = 2; bases <= 8; bases++) {
            fixedBases.add(grow(system, NodeGrowth.EM_ELM_TV, byNodes.with(Settings.OUTPUT_BASES, bases), goal));
        }
        List<Repetitions> fixedNodes = new ArrayList<>();
        for (int nodes : new int[] {5, 10, 20, 30, 50}) {
            fixedNodes.add(grow(system, BasisGrowth.EM_OB, byBases.with(Settings.NODES, nodes), goal));
        }
        Settings joint = byNodes.with(Growth.MAX_BASES, MAX_BASES);
        row(system.label() + ", " + decibels + " dB", "EM-ELM-TV, 3 bases", goal, fixedBases.get(1));
        row("", "EM-ELM-TV, best", goal, best(fixedBases, goal));
        row("", "EM-OB, 30 nodes", goal, fixedNodes.get(3));
        row("", "EM-OB, best", goal, best(fixedNodes, goal));
        row(
                "",
                "EM-JOINT, 1 candidate",
                goal,
                grow(system, JointGrowth.EM_JOINT, joint.with(Growth.CANDIDATES, 1), goal));
        row("", "EM-JOINT", goal, grow(system, JointGrowth.EM_JOINT, joint, goal));
    }

    private Repetitions grow(TimeVaryingSystem system, Trainer method, Settings settings, double goal) {
        return Repetitions.of(seeds, seed -> GrowthTable.grow(system, method, settings, goal, seed));
    }

    /** Of those that miss the goal least often, the smallest. */
    private static Repetitions best(List<Repetitions> choices, double goal) {
        return choices.stream()
                .min(Comparator.<Repetitions>comparingDouble(t -> t.mean(trial -> trial.trainError() > goal ? 1 : 0))
                        .thenComparingDouble(t -> t.mean(Trial::coefficients)))
                .orElseThrow();
    }

    private void row(String system, String method, double goal, Repetitions trials) {
        table.add(
                system,
                method,
                trials.reached(Trial::trainError, goal),
                trials.spread(0, Trial::coefficients),
                format("%.1f", trials.mean(Trial::nodes)),
                format("%.1f", trials.mean(trial -> trial.model().model().time().outputBases())),
                trials.testDecibels());
    }
}
