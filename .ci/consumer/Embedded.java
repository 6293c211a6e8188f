import java.io.IOException;
import java.nio.file.Path;
import org.elmrt.api.Elm;

/** Loads, learns, saves, and prints the saved model's estimate. */
class Embedded {
    public static void main(String[] args) throws IOException {
        Elm elm = Elm.load(Path.of(args[0]));
        elm.predict(0.5, 100);
        if (!elm.learn(0.93)) {
            throw new AssertionError("not learned: status " + elm.status());
        }
        elm.save(Path.of("learned.elm"));
        System.out.println(Elm.load(Path.of("learned.elm")).predict(0.5, 100));
    }
}
