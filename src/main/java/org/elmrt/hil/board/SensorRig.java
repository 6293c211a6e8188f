package org.elmrt.hil.board;

import java.util.ArrayList;
import java.util.List;
import org.elmrt.offline.simulate.Benchmark;
import org.elmrt.offline.simulate.DriftingSensor;
import org.elmrt.wire.binary.BoardChannel;
import org.elmrt.wire.binary.BoardChannel.Role;

/** A {@link DriftingSensor} that wears as fast as a scored plant, and whose reference comes with every sample. */
public final class SensorRig implements Rig {
    private final DriftingSensor sensor;
    private final double finalWear;
    private long sample;
    private double reference;

    public SensorRig(long seed, double finalWear) {
        this.finalWear = finalWear;
        sensor = new DriftingSensor(seed);
    }

    @Override
    public List<BoardChannel> channels() {
        List<BoardChannel> channels = new ArrayList<>();
        DriftingSensor.INPUTS.forEach(name -> channels.add(new BoardChannel(name, Role.INPUT)));
        channels.add(new BoardChannel(DriftingSensor.REFERENCE, Role.REFERENCE));
        channels.add(new BoardChannel(DriftingSensor.REFERENCE, Role.OUTPUT));
        return channels;
    }

    @Override
    public double[] measure() {
        double[] row = sensor.next(finalWear * Benchmark.wear(sample++));
        reference = row[row.length - 1];
        return row;
    }

    @Override
    public double advance(double[] estimates) {
        return Math.abs(estimates[0] - reference);
    }
}
