package org.elmrt.offline.train.anomaly;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.elmrt.detect.Relation;
import org.elmrt.detect.Views;

/** Finds the few views of other channels that predict a channel, if any do. */
final class RelationSearch {
    private static final int MOST_ROWS = 2000;
    private static final int MOST_SOURCES = 6;
    private static final int NODES = 12;

    /** A relation must halve the held-out variance, or it would only repeat the channel's own tests. */
    private static final double LEAST_RATIO = 2;

    /** A larger relation must take away at least this share of the variance. */
    private static final double LEAST_GAIN = 0.1;

    /** A column by which a source is ranked: its values, or their squares, with mean 0 and length 1. */
    private record Candidate(int source, double[] unit) {}

    private final HealthyLog log;
    private final int stride;
    private final double[][] sampled;
    private final List<Candidate> candidates = new ArrayList<>();

    RelationSearch(HealthyLog log) {
        this.log = log;
        stride = (log.rows() + MOST_ROWS - 1) / MOST_ROWS;
        sampled = new double[log.sources()][];
        for (int source = 0; source < sampled.length; source++) {
            sampled[source] = log.source(source, stride);
            int column = source - source % Views.COUNT;
            if (2 * Statistics.present(sampled[source]).length > Statistics.present(sampled[column]).length) {
                candidates.add(new Candidate(source, unit(sampled[source])));
                if (source == column) {
                    candidates.add(new Candidate(
                            source,
                            unit(Arrays.stream(sampled[source]).map(x -> x * x).toArray())));
                }
            }
        }
    }

    /** The fit to all rows of the best relation for an encoded column. */
    Optional<RelationFit> find(int column) {
        double[] target = sampled[column * Views.COUNT];
        RelationFit best = RelationFit.ofMean(target);
        double least = Statistics.meanSquare(Statistics.present(best.heldOut()));
        int[] ranked = rank(column, unit(target));
        for (int count = 1; count <= ranked.length; count++) {
            for (int nodes : new int[] {0, NODES}) {
                int[] sources = Arrays.copyOf(ranked, count);
                RelationFit fit = new RelationFit(
                        sources,
                        RelationFit.layer(count, nodes),
                        target,
                        Arrays.stream(sources)
                                .mapToObj(source -> sampled[source])
                                .toList());
                double[] residuals = Statistics.present(fit.heldOut());
                double square = Statistics.meanSquare(residuals);

                if (residuals.length >= DetectorTrainer.LEAST_ROWS / 2
                        && square < (1 - LEAST_GAIN) * least
                        && beatsChance(residuals, least / square, Math.max(1, count - best.sources().length))) {
                    best = fit;
                    least = square;
                }
            }
        }
        double[] values = Statistics.present(target);
        double ratio = Statistics.meanSquare(values) / least;
        if (best.sources().length == 0 || ratio < LEAST_RATIO || !beatsChance(values, ratio, 1)) {
            return Optional.empty();
        }
        List<double[]> whole = Arrays.stream(best.sources())
                .mapToObj(source -> log.source(source, 1))
                .toList();
        return Optional.of(new RelationFit(best.sources(), best.hidden(), log.column(column), whole));
    }

    /**
     * Whether terms that divide a variance by {@code ratio} gain more likelihood than the best of so many candidates does by
     * chance. Only the independent values of a series count, so two channels that merely wandered the same way stay apart.
     */
    private boolean beatsChance(double[] series, double ratio, int terms) {
        return Statistics.freedom(series) * Math.log(ratio) > 2 * Math.log(candidates.size()) * terms;
    }

    /** Forward selection: each next source explains most of what those before it leave. Overwrites the target. */
    private int[] rank(int column, double[] left) {
        Set<Integer> ranked = new LinkedHashSet<>();
        List<double[]> basis = new ArrayList<>();
        double[] explained = new double[candidates.size()];
        for (int step = 0; step < 2 * MOST_SOURCES && ranked.size() < MOST_SOURCES; step++) {
            int best = -1;
            double most = 2 * Math.log(candidates.size() + 1) / left.length * dot(left, left);
            for (int i = 0; i < explained.length; i++) {
                double product = dot(candidates.get(i).unit, left);
                double gain = product * product / (1 - explained[i] + Relation.RIDGE * Relation.RIDGE);
                if (candidates.get(i).source / Views.COUNT != column && gain > most) {
                    best = i;
                    most = gain;
                }
            }
            if (best < 0) {
                break;
            }
            ranked.add(candidates.get(best).source);
            double[] direction = candidates.get(best).unit.clone();
            basis.forEach(earlier -> takeOut(earlier, direction));
            double[] added = unit(direction);
            basis.add(added);
            takeOut(added, left);
            for (int i = 0; i < explained.length; i++) {
                explained[i] += Math.pow(dot(candidates.get(i).unit, added), 2);
            }
        }
        return ranked.stream().mapToInt(Integer::intValue).toArray();
    }

    private static void takeOut(double[] unit, double[] from) {
        double share = dot(unit, from);
        Arrays.setAll(from, i -> from[i] - share * unit[i]);
    }

    /** Missing values count as the mean. */
    private static double[] unit(double[] series) {
        double mean = Arrays.stream(Statistics.present(series)).average().orElse(0);
        double[] centered =
                Arrays.stream(series).map(x -> Double.isNaN(x) ? 0 : x - mean).toArray();
        double length = Math.sqrt(dot(centered, centered));
        return Arrays.stream(centered).map(x -> length > 0 ? x / length : 0).toArray();
    }

    private static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }
}
