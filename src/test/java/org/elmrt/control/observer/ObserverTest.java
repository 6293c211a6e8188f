package org.elmrt.control.observer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.elmrt.control.LinearPlant;
import org.elmrt.control.plant.PlantModel;
import org.elmrt.control.plant.Simulation;
import org.la4j.Matrix;
import org.la4j.Vector;

class ObserverTest {
    /** The textbook filter on full matrices, for the state (y(k), y(k - 1), ..., load) and a sensor variance of 1. */
    @Property(seed = "1", tries = 50)
    void onALinearPlantItIsTheKalmanFilter(@ForAll long seed) {
        Random random = new Random(seed);
        LinearPlant truth = LinearPlant.random(random);
        PlantModel model = PlantModel.of(truth.estimator()).get(0);
        Simulation plant = new Simulation(model, 0);
        LoadNoise loadNoise = new LoadNoise(model.paths().get(0));
        Observer observer = new Observer(model, 0, plant, loadNoise);
        plant.rest(new double[1], 0);
        observer.restart();

        int load = truth.a().length;
        Matrix f = Matrix.zero(load + 1, load + 1);
        Matrix p = Matrix.zero(load + 1, load + 1);
        for (int i = 0; i < load; i++) {
            f.set(0, i, truth.a()[i]);
            f.set(i + 1, i, i + 1 < load ? 1 : 0);
            for (int j = 0; j < load; j++) {
                p.set(i, j, Observer.LEVEL_VARIANCE + (i == j ? Observer.RESTART_VARIANCE : 0));
            }
        }
        f.set(0, load, 1);
        f.set(load, load, 1);
        p.set(
                load,
                load,
                (1 + Observer.RESTART_VARIANCE) * loadNoise.unit() + truth.bias() * truth.bias() / observer.noise());
        Vector x = Vector.zero(load + 1);
        x.set(load, -truth.bias());

        double[] u = new double[200];
        double[] y = new double[200];
        for (int k = 5; k < y.length; k++) {
            u[k - 1] = random.nextDouble(-1, 1);
            y[k] = truth.output(y, u, k) + (k > 100 ? 0.2 : 0);
            p.set(load, load, p.get(load, load) + loadNoise.variance());
            p = f.multiply(p).multiply(f.transpose());

            x = f.multiply(x);
            x.set(0, x.get(0) + truth.output(new double[y.length], u, k));

            plant.advance(new double[] {u[k - 1]});
            assertThat(observer.predict()).isCloseTo(x.get(0), within(1e-9));
            assertThat(observer.variance() / observer.noise()).isCloseTo(1 + p.get(0, 0), within(1e-9));

            double measured = y[k] + 0.01 * random.nextGaussian();
            Vector gain = p.getColumn(0).divide(1 + p.get(0, 0));
            x = x.add(gain.multiply(measured - x.get(0)));
            p = p.subtract(gain.outerProduct(p.getRow(0)));
            observer.correct(measured, false);
            assertThat(plant.load()).isCloseTo(x.get(load), within(1e-9));
        }
        assertThat(plant.load()).isCloseTo(0.2, within(0.03));
    }

    @Property(seed = "1")
    void polesAreGradedByTheLargest(@ForAll long seed) {
        Random random = new Random(seed);
        double real = random.nextDouble(-1.3, 1.3);
        double radius = random.nextDouble(1.3);
        double twiceReal = 2 * radius * Math.cos(random.nextDouble(Math.PI));
        // (z - real) (z² - twiceReal z + radius²)
        double[] recursion = {real + twiceReal, -real * twiceReal - radius * radius, real * radius * radius};
        double largest = Math.max(Math.abs(real), radius);
        assertThat(new Poles(3).instability(recursion))
                .isEqualTo(largest > 1.2 ? 3 : largest > 1.05 ? 2 : largest > 1.005 ? 1 : 0);
    }
}
