package org.elmrt.offline.train.tuned;

import java.util.ArrayList;
import java.util.List;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Limits;
import org.elmrt.model.Model;
import org.elmrt.offline.search.Effort;
import org.elmrt.offline.search.ParticleSwarm;
import org.elmrt.offline.search.Problem;
import org.elmrt.offline.train.Progress;
import org.elmrt.offline.train.Samples;
import org.elmrt.offline.train.Setting;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.Trained;
import org.elmrt.offline.train.TrainingSet;
import org.elmrt.offline.train.fit.ModelShape;
import org.elmrt.offline.train.fit.ReadoutFit;
import org.elmrt.offline.train.fit.SteppingTrainer;

/** Pan's methods: a particle swarm chooses the hidden weights. Ridge 0 makes them ELMs, and any other RELMs. */
public final class SwarmElm extends SteppingTrainer {
    private static final Setting<Double> INERTIA =
            Setting.real("--inertia", "W", 0, 2, "The share of its velocity that a particle keeps. Default: 1.");
    private static final Setting<Double> C1 =
            Setting.real("--c1", "C", 0, 10, "The pull towards a particle's own best point. Default: 2.05.");
    private static final Setting<Double> C2 =
            Setting.real("--c2", "C", 0, 10, "The pull towards the swarm's best point. Default: 2.05.");
    private static final Setting<Double> MAX_VELOCITY = Setting.real(
            "--max-velocity", "V", 1e-6, 1, "A particle's longest move, as a share of the range. Default: 0.05.");
    private static final Setting<Integer> STAGNATION = Setting.whole(
            "--stagnation", "N", 1, 1_000_000, "Generations without progress before a chaotic restart. Default: 10.");
    public static final Setting<Integer> CHAOS_STEPS = Setting.whole(
            "--chaos-steps", "N", 1, 1000, "Chaotic points that each particle tries at a restart. Default: 1.");
    public static final Setting<Integer> COUNT_REPEATS = Setting.whole(
            "--count-repeats",
            "N",
            1,
            1000,
            "Random layers tried for each node count. Default: 50, or fewer if large.");
    private static final Setting<Double> NODE_OFFSET = Setting.real(
            "--node-offset", "W", 1, 10, "w in nodes = sqrt(inputs + outputs) + w, rounded down. Default: 10.");

    /** A plain swarm searches for the node count, then for the weights. */
    public static final SwarmElm PSO = new SwarmElm("pso", COUNT_REPEATS);

    /** The same with chaotic restarts (section 3.2.2). */
    public static final SwarmElm CPSO = new SwarmElm("cpso", COUNT_REPEATS, STAGNATION, CHAOS_STEPS);

    /** The "improved" method: few nodes, from a formula, then a chaotic swarm for the weights (section 3.2.1). */
    public static final SwarmElm CPSO_COMPACT = new SwarmElm("cpso-compact", NODE_OFFSET, STAGNATION, CHAOS_STEPS);

    private static final int USUAL_POPULATION = 30;
    private static final int USUAL_GENERATIONS = 100;
    private static final int USUAL_MAX_NODES = 100;
    private static final int PAN_REPEATS = 3;
    private static final int PAN_COUNT_REPEATS = 50;
    // Multiply-adds in the default fitness of the largest node count.
    private static final double COUNT_WORK = 1e9;

    private SwarmElm(String name, Setting<?>... own) {
        super(name, false, swarmSettings(own));
    }

    private static List<Setting<?>> swarmSettings(Setting<?>... own) {
        List<Setting<?>> all = new ArrayList<>(SearchSetup.SETTINGS);
        all.addAll(List.of(Settings.NODES, Settings.MAX_NODES, INERTIA, C1, C2, MAX_VELOCITY));
        all.addAll(List.of(own));
        return all;
    }

    @Override
    protected Trained fit(TrainingSet data, Samples samples, Settings settings, Progress progress) {
        for (Setting<?> forCount : List.of(COUNT_REPEATS, NODE_OFFSET)) {
            if (settings.has(Settings.NODES) && settings.has(forCount)) {
                throw new BadInputException(forCount.flag() + " has no use once --nodes is given");
            }
        }
        SearchSetup setup = new SearchSetup(
                data,
                samples,
                settings.withDefault(SearchSetup.POPULATION, USUAL_POPULATION)
                        .withDefault(SearchSetup.REPEATS, PAN_REPEATS));
        ModelShape shape = ModelShape.of(data, settings);
        int nodes = settings.get(Settings.NODES)
                .orElseGet(() -> settings().contains(NODE_OFFSET)
                        ? formula(samples, settings)
                        : searchCount(setup, shape, settings, progress));
        Limits.require("the number of nodes to search for", nodes, 1, Limits.NODES);

        Effort effort = effort(setup, shape.blank(nodes), settings);
        ParticleSwarm.Result found = swarm(settings)
                .minimise(
                        setup.weights(shape, nodes),
                        effort,
                        settings.seed(),
                        SearchSetup.watch(progress, "weights", effort));
        Model model = shape.model(nodes, found.best().point());
        return Trained.of(
                ReadoutFit.fit(data, model, ridge(settings), settings),
                "nodes: " + nodes + ", generations: " + found.generations() + ", chaotic restarts: " + found.restarts(),
                "best fitness: " + setup.describe(model, found.best().cost()));
    }

    private static int formula(Samples samples, Settings settings) {
        int nodes = (int) (Math.sqrt(samples.regressors() + samples.outputs()) + settings.get(NODE_OFFSET, 10.0));
        return Math.min(nodes, settings.get(Settings.MAX_NODES, nodes));
    }

    private int searchCount(SearchSetup setup, ModelShape shape, Settings settings, Progress progress) {
        int most = Limits.require("--max-nodes", settings.get(Settings.MAX_NODES, USUAL_MAX_NODES), 1, Limits.NODES);
        Model largest = shape.blank(most);
        int affordable = (int) Math.max(1, Math.min(PAN_COUNT_REPEATS, COUNT_WORK / setup.work(largest, 1)));
        NodeCountFitness fitness =
                new NodeCountFitness(setup, shape, settings.get(COUNT_REPEATS, affordable), settings.seed(), progress);
        Effort effort = effort(setup, largest, settings);
        // Rounding then gives each count an equal share of the range.
        Problem counts = new Problem(1, 0.501, most + 0.499, () -> fitness);
        return NodeCountFitness.nodes(swarm(settings)
                .minimise(counts, effort, settings.seed(), SearchSetup.watch(progress, "node count", effort))
                .best()
                .point());
    }

    /** In Pan's paper ten idle generations both start the chaos and end the search. Here the search ends when a restart has been followed by as many idle generations as led to it. */
    private Effort effort(SearchSetup setup, Model model, Settings settings) {
        return setup.effort(model, USUAL_GENERATIONS, 2 * swarm(settings).stagnation());
    }

    private ParticleSwarm swarm(Settings settings) {
        ParticleSwarm pan = ParticleSwarm.PAN;
        return new ParticleSwarm(
                settings.get(INERTIA, pan.inertia()),
                settings.get(C1, pan.ownPull()),
                settings.get(C2, pan.swarmPull()),
                settings.get(MAX_VELOCITY, pan.maxVelocity()),
                settings.get(STAGNATION, pan.stagnation()),
                settings().contains(CHAOS_STEPS) ? settings.get(CHAOS_STEPS, pan.chaosSteps()) : 0);
    }
}
