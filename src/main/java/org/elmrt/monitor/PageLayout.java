package org.elmrt.monitor;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.elmrt.control.CommandLimits;
import org.elmrt.control.ControlSettings;
import org.elmrt.control.ControlSettings.Range;
import org.elmrt.control.Profile;
import org.elmrt.detect.Detector;
import org.elmrt.model.Channel;
import org.elmrt.model.ClassLabels;
import org.elmrt.wire.Schema;
import org.jspecify.annotations.Nullable;

/** What the page needs to lay itself out: names, limits and the profile. It is made anew only when one of those changes. */
final class PageLayout {
    private static final int PROFILE_POINTS = 400;

    private final MonitorState watch;
    private final String title;
    private byte[] json = {};
    private Schema schema;
    private @Nullable Profile profile;
    private int labels = -1;

    PageLayout(MonitorState watch, String title) {
        this.watch = watch;
        this.title = title;
        schema = watch.service().schema();
    }

    @SuppressWarnings("ReferenceEquality") // A reload makes a new schema, and an order a new profile.
    byte[] json() {
        Schema running = watch.service().schema();
        int count = 0;
        for (int i = 0; i < running.fields().size(); i++) {
            ClassLabels classes = running.fields().get(i).classes();
            count += classes == null ? 0 : classes.count();
        }
        if (running != schema || count != labels || watch.now().profile() != profile) {
            schema = running;
            labels = count;
            profile = watch.now().profile();
            json = describe().toString().getBytes(StandardCharsets.UTF_8);
        }
        return json;
    }

    private ObjectNode describe() {
        ObjectNode layout =
                JsonNodeFactory.instance.objectNode().put("title", title).put("shadow", schema.shadow());
        ArrayNode targets = layout.putArray("targets");
        schema.estimates().forEach(name -> describeTarget(targets.addObject(), name));
        ArrayNode commands = layout.putArray("commands");
        schema.commands().forEach(name -> commands.addObject().put("name", name));
        watch.service().controlSettings().ifPresent(settings -> addLimits(settings, targets, commands));
        if (profile != null) {
            describeProfile(profile, layout.putObject("profile"), targets);
        }
        if (watch.detects()) {
            ArrayNode channels = layout.put("settlingFlag", Detector.SETTLING).putArray("watched");
            watch.causes().forEach(channels::add);
        }
        ArrayNode counters = layout.putArray("counters");
        MonitorState.COUNTERS.forEach(counter -> counters.addObject()
                .put("name", Metrics.key(counter).replace('_', ' '))
                .put("meaning", counter.meaning()));
        return layout;
    }

    /** Labels that are numbers go on the link as themselves, and words as their index. */
    private void describeTarget(ObjectNode target, String name) {
        target.put("name", name)
                .put("subject", schema.subject(name))
                .put("ahead", schema.ahead(name))
                .put("isClass", schema.isClass(name));
        for (Channel channel : watch.service().model().targets()) {
            if (channel.name().equals(schema.subject(name))
                    && !channel.isCategorical()
                    && channel.low() < channel.high()) {
                addRange(target.putObject("trained"), channel.low(), channel.high());
            }
        }
        ArrayNode names = target.putArray("labels");
        Schema.Field field = schema.indexOf(name) < 0 ? null : schema.fields().get(schema.indexOf(name));
        if (field != null && field.classes() != null) {
            target.put("numbered", field.labels().isEmpty());
            field.classes().names().forEach(names::add);
        }
    }

    private void addLimits(ControlSettings settings, ArrayNode targets, ArrayNode commands) {
        for (int t = 0; t < targets.size(); t++) {
            Range keep = entry(settings.keep(), schema.estimates(), t).orElse(Range.ALL);
            addRange((ObjectNode) targets.get(t), keep.low(), keep.high());
        }
        for (int c = 0; c < commands.size(); c++) {
            CommandLimits limits =
                    entry(settings.limits(), schema.commands(), c).orElseThrow();
            addRange((ObjectNode) commands.get(c), limits.low(), limits.high());
        }
    }

    private static void addRange(ObjectNode channel, double low, double high) {
        if (Double.isFinite(low)) {
            channel.put("low", low);
        }
        if (Double.isFinite(high)) {
            channel.put("high", high);
        }
    }

    private void describeProfile(Profile running, ObjectNode whole, ArrayNode targets) {
        whole.put("length", running.length());
        for (int t = 0; t < targets.size(); t++) {
            ArrayNode course = ((ObjectNode) targets.get(t)).putArray("profile");
            entry(running.setpoints(), schema.estimates(), t)
                    .ifPresent(values -> IntStream.rangeClosed(0, PROFILE_POINTS)
                            .forEach(point ->
                                    course.add(running.at(values, running.length() * point / PROFILE_POINTS))));
        }
    }

    private static <T> Optional<T> entry(Map<String, T> named, List<String> names, int index) {
        return Optional.ofNullable(named.get(
                index == 0 && named.containsKey(ControlSettings.FIRST) ? ControlSettings.FIRST : names.get(index)));
    }
}
