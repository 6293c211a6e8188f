package org.elmrt.offline.export;

import java.util.List;
import java.util.Locale;
import org.elmrt.learn.ShortMemory;
import org.elmrt.model.BasisFamily;
import org.elmrt.model.Model;
import org.elmrt.model.Signals;
import org.elmrt.model.TimeBasis;

/** The memory that a header needs, worked out from the structures and tables of the C resources. */
record Footprint(CShape shape, COptions options, ExportedState carryover) {
    private static final int USUAL_MAX_AGE = 64;
    private static final int UNO_RAM = 2048;

    /** The sizes in which microcontrollers differ. */
    enum Processor {
        AVR("AVR", 2, 1),
        THIRTY_TWO_BIT("32-bit", 4, 4);

        private final String title;
        private final int intBytes;
        private final int alignment;

        Processor(String title, int intBytes, int alignment) {
            this.title = title;
            this.intBytes = intBytes;
            this.alignment = alignment;
        }
    }

    /** Each age costs a row of RAM, which an AVR lacks and a header with no use for references need not spend. */
    int maxAge(Processor processor) {
        Signals signals = model().signals();
        if (options.maxAge() != null) {
            return options.maxAge();
        }
        if (!options.learns() && signals.taps().stream().allMatch(tap -> tap.source() < signals.inputWidth())) {
            return signals.labelDelay() - 1;
        }
        return processor == Processor.AVR ? signals.labelDelay() : Math.max(USUAL_MAX_AGE, 2 * signals.labelDelay());
    }

    /** A line for each processor that can compile the header. */
    List<String> lines() {
        return (options.doubles() ? List.of(Processor.THIRTY_TWO_BIT) : List.of(Processor.values()))
                .stream()
                        .map(processor -> String.format(
                                Locale.ROOT,
                                "%s: %d bytes of RAM, about %d of stack, and %d of flash beside the code; references up to age %d",
                                processor.title,
                                stateBytes(processor),
                                stackBytes(),
                                tableBytes(processor),
                                maxAge(processor)))
                        .toList();
    }

    boolean fitsAnUno() {
        return stateBytes(Processor.AVR) + stackBytes() < UNO_RAM;
    }

    private Model model() {
        return shape.model();
    }

    long stateBytes(Processor processor) {
        long n = model().coefficients();
        int outputs = shape.outputs().length;
        int targets = model().targets().size();
        long readout = realBytes() * (Math.max(1, n * (n - 1) / 2) + (outputs + 2) * n + outputs)
                + (long) Float.BYTES * targets;
        long mixing = realBytes() * (1 + shortTriangles() + shortFeatures() + outputs * (experts() + 1L) + 4)
                + mixtureBytes(processor);
        long rows = maxAge(processor) + model().signals().longestLag() + 1L;
        return (shape.learns() ? readout : 0)
                + realBytes() * outputs
                + (shape.calibrates() ? knotBytes() + (long) Float.BYTES * targets : 0)
                + (experts() > 0 ? mixing : 0)
                + (model().time().count() > 1 ? 2 * Long.BYTES : 0)
                + rows * rowBytes(processor)
                + guardBytes(processor)
                + 6L * processor.intBytes;
    }

    /** The local arrays of the deepest call, and an allowance for its frames. */
    private long stackBytes() {
        Model model = model();
        int bases = model.time().count();
        int features =
                model.hidden().nodes() + (model.linear() ? 0 : model.hidden().regressors()) + bases + polynomials();
        long mixing = experts() > 0 ? 2L * model.coefficients() + 3L * experts() + 24 : 0;
        long reals = model.coefficients() + features + 2L * shape.outputs().length + (long) bases * bases + mixing;
        return realBytes() * reals + 192;
    }

    long tableBytes(Processor processor) {
        Model model = model();
        long n = model.coefficients();
        int inputs = Math.max(1, model.inputs().size());
        int targets = model.targets().size();
        long readout = shape.outputs().length * (n + 1);
        long reals = 3L * inputs
                + 9L * targets
                + model.hidden().weights().length
                + readout
                + (shape.learns() ? n * (n + 1) / 2 + 1 : 0)
                + (model.time().count() > 1 ? 2L * polynomials() + model.time().series().length : 0);
        long mixing = realBytes()
                        * (readout + targets + shortTriangles() + 1 + memories().size())
                + processor.intBytes * (3L * memories().size() + shortFeatures() + experts())
                + mixtureBytes(processor);
        return realBytes() * reals
                + processor.intBytes
                        * (inputs + targets + 2L * model.signals().taps().size())
                + (shape.calibrates() ? knotBytes() : 0)
                + (experts() > 0 ? mixing : 0)
                + guardBytes(processor)
                + Math.max(1, carryover.memory().rows().size()) * rowBytes(processor)
                + (long) Float.BYTES
                        * (shape.codes().length
                                + targets * (long) carryover.pending().size());
    }

    private long mixtureBytes(Processor processor) {
        int outputs = shape.outputs().length;
        long reals = (outputs + 1) * shortFeatures()
                + 2L * memories().size()
                + model().targets().size() * (experts() + 4L)
                + outputs
                + 3;
        return realBytes() * reals + 2L * processor.intBytes;
    }

    private long knotBytes() {
        return realBytes() * 2 * shape.knots() * model().targets().size();
    }

    private List<ShortMemory> memories() {
        return shape.mixture().map(mixture -> mixture.experts().memories()).orElse(List.of());
    }

    private int experts() {
        return shape.mixture().map(mixture -> mixture.experts().count()).orElse(0);
    }

    private long shortFeatures() {
        return memories().stream().mapToLong(memory -> memory.factors().size()).sum();
    }

    private long shortTriangles() {
        return memories().stream()
                .mapToLong(memory -> memory.factors().size())
                .map(n -> n * (n - 1) / 2)
                .sum();
    }

    /** How many values of the basis's recurrence the header computes. */
    int polynomials() {
        TimeBasis time = model().time();
        return time.family() == BasisFamily.PROLATE ? time.series().length / time.count() : time.count();
    }

    private long rowBytes(Processor processor) {
        Signals signals = model().signals();
        long alignment = options.doubles() ? Double.BYTES : processor.alignment;
        long flags = (signals.targets().size() + alignment) / alignment * alignment;
        long own =
                experts() > 0 || shape.calibrates() ? 1 + 2L * signals.targets().size() : 0;
        return realBytes()
                        * (signals.inputWidth()
                                + 2L * signals.outputs()
                                + 1
                                + own
                                + (long) shape.outputs().length * experts())
                + flags;
    }

    private long guardBytes(Processor processor) {
        int targets = model().targets().size();
        return realBytes() * (4L * Math.max(1, model().inputs().size()) + targets)
                + processor.intBytes * (2L + (shape.extraLabels() > 0 ? 3L : 2L) * targets);
    }

    private long realBytes() {
        return options.doubles() ? Double.BYTES : Float.BYTES;
    }
}
