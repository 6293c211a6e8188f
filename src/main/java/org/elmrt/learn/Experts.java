package org.elmrt.learn;

import static org.elmrt.kernel.Kernels.ALIGNED;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.elmrt.kernel.Kernels;
import org.elmrt.kernel.StateBuffers;
import org.elmrt.model.Model;
import org.elmrt.model.Signals;
import org.elmrt.model.Tap;

/**
 * The predictions that compete for a row: the long memory's, the trained readout's, and the trained readout's as each
 * short memory corrects it, in each size. The trained one is there so that learning cannot end far behind it.
 */
public final class Experts {
    /** The first two experts, which hold at any input. The next is the trained one with the first memory's offset. */
    public static final int STEADY = 2;

    /** Up to this {@link #unusual}, trust is whole: where the steady experts are far off, even a trace of them shows. */
    public static final double ORDINARY = 0.25;

    /** How soon the mean of {@link #unusual} follows the rows. */
    public static final double LATELY_RATE = 0.05;

    /** The most that one row counts in that mean. */
    public static final double MOST_UNUSUAL = 4;

    /** The short memories' lengths in references, in the order in which they are added. The first is the largest. */
    private static final int[] LENGTHS = {500, 20, 100, 2500};

    private final Readout readout;
    private final ShortMemory[] memories;

    private final int count;
    private final int widest;
    private final int stride;
    private final int[] order;
    private final double[] trained;
    private final double[] ordered;
    private final double[] predictions;
    private final double[] unusual;
    private final double[] trust;
    private final double[] residuals;
    private double lately;

    Experts(Model model, Readout readout, int shortMemories, int mostOutputs) {
        this.readout = readout;
        memories = Arrays.stream(LENGTHS, 0, shortMemories)
                .mapToObj(length -> new ShortMemory(length, model.terms(), mostOutputs))
                .toArray(ShortMemory[]::new);
        count = STEADY
                + Arrays.stream(memories).mapToInt(some -> some.sizes().length).sum();
        widest = STEADY + memories[0].sizes().length - 1;
        stride = readout.factors().paddedSize();
        order = Arrays.copyOf(byImportance(model), memories[0].factors().size());
        trained = new double[mostOutputs * stride];
        ordered = memories[0].factors().newVector();
        predictions = new double[mostOutputs * count];
        unusual = new double[count];
        trust = new double[count];
        residuals = new double[mostOutputs];
    }

    /** The bias, present inputs, past targets, past inputs, and then the nodes. */
    private static int[] byImportance(Model model) {
        Signals signals = model.signals();
        Comparator<Integer> byKind = Comparator.comparingInt(term -> {
            if (term == 0 || term >= model.linearTerms()) {
                return term < model.linearTerms() ? 0 : 4;
            }
            Tap tap = signals.taps().get(term - 1);
            return tap.lag() == 0 ? 1 : tap.source() >= signals.inputWidth() ? 2 : 3;
        });
        return IntStream.range(0, model.terms())
                .boxed()
                .sorted(byKind)
                .mapToInt(term -> term)
                .toArray();
    }

    public int count() {
        return count;
    }

    public List<ShortMemory> memories() {
        return List.of(memories);
    }

    /** The model's feature at each place of the short memories. Not to be changed. */
    public int[] order() {
        return order;
    }

    public double trainedWeight(int output, int coefficient) {
        return trained[output * stride + coefficient];
    }

    /** How unusual the last rows have been to the first short memory, on average. */
    public double lately() {
        return lately;
    }

    /** Takes the long memory's present weights as the trained ones. */
    void start() {
        readout.copyWeights(trained);
    }

    /**
     * Fills {@link #predictions} from a row's features and the long memory's outputs. Returns whether any expert is
     * doubted, which is seldom. */
    boolean evaluate(double[] features, double[] outputs) {
        for (int j = 0; j < order.length; j++) {
            ordered[ALIGNED + j] = features[ALIGNED + order[j]];
        }
        for (int output = 0; output < readout.outputs(); output++) {
            predictions[output * count] = outputs[output];
            predictions[output * count + 1] = Kernels.active().dot(trained, output * stride, features, ALIGNED, stride);
        }
        boolean ordinary = lately <= ORDINARY;
        for (int m = 0, first = STEADY; m < memories.length; first += memories[m++].sizes().length) {
            ordinary &= memories[m].project(ordered, unusual, first);
            for (int output = 0; output < readout.outputs(); output++) {
                memories[m].predict(output, predictions[output * count + 1], predictions, output * count + first);
            }
        }
        return !ordinary;
    }

    /** Counts the row last evaluated among the recent ones. */
    void noteRow() {
        lately += LATELY_RATE * ((unusual[widest] < MOST_UNUSUAL ? unusual[widest] : MOST_UNUSUAL) - lately);
    }

    /** By output, then by expert. */
    double[] predictions() {
        return predictions;
    }

    /** How far each expert's recent success counts for this row: 1 among recent inputs, and 0 far from them. */
    double[] trust() {
        // A small expert cannot see that a row is new, so the widest speaks for all, on this row and on the last few.
        double common = 1 + doubt(unusual[widest]) + doubt(lately);
        for (int i = 0; i < count; i++) {
            trust[i] = 1 / (common + doubt(unusual[i]));
        }
        return trust;
    }

    /** The experts' weights β, summed with these shares. A short memory's of size k are U c over the first k. */
    double[] blend(int output, double[] shares) {
        double[] weights = new double[readout.coefficients()];
        Arrays.setAll(weights, j -> shares[0] * readout.weight(output, j) + (1 - shares[0]) * trainedWeight(output, j));
        int expert = STEADY;
        for (ShortMemory memory : memories) {
            for (int size : memory.sizes()) {
                for (int j = 0; j < size; j++) {
                    for (int i = 0; i <= j; i++) {
                        weights[order[i]] += shares[expert] * memory.factors().upper(i, j) * memory.weight(output, j);
                    }
                }
                expert++;
            }
        }
        return weights;
    }

    /** The short memories learn what the trained readout missed in the row last evaluated. */
    void learn(double[] references) {
        for (int output = 0; output < readout.outputs(); output++) {
            residuals[output] = references[output] - predictions[output * count + 1];
        }
        for (ShortMemory memory : memories) {
            memory.learn(residuals, readout.outputs());
        }
    }

    /** The odds against trusting an expert: none for an ordinary row, even at 1, and steeply more beyond. */
    static double doubt(double unusual) {
        double excess = unusual > ORDINARY ? (unusual - ORDINARY) * (1 / (1 - ORDINARY)) : 0;
        return excess * excess * excess;
    }

    int maxStateBytes() {
        return Double.BYTES * (1 + trained.length)
                + Arrays.stream(memories).mapToInt(ShortMemory::maxStateBytes).sum();
    }

    void save(ByteBuffer state) {
        state.putDouble(lately);
        for (int output = 0; output < readout.outputs(); output++) {
            StateBuffers.put(state, trained, output * stride, readout.coefficients());
        }
        for (ShortMemory memory : memories) {
            memory.save(state, readout.outputs());
        }
    }

    void restore(ByteBuffer state) {
        lately = state.getDouble();
        for (int output = 0; output < readout.outputs(); output++) {
            StateBuffers.get(state, trained, output * stride, readout.coefficients());
        }
        for (ShortMemory memory : memories) {
            memory.restore(state, readout.outputs());
        }
    }
}
