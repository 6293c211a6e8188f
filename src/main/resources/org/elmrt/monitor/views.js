"use strict";

// A view says what the page shows for one kind of model:
//   states(state)    cards that say what is going on, as {tone, heading, text}
//   figures(state)   tiles, as {name, value, note}
//   charts(layout)   specs for Chart, each with a heading, its lines, and optionally x(state) and marks(state)

const DEVIATIONS_95 = 1.96;

const percent = share => `${spell(100 * share, 0, 3)} %`;
const sentence = text => text.replace(/^./, first => first.toUpperCase());
const margin = deviation => deviation != null && `± ${spell(DEVIATIONS_95 * deviation, 0, 2)} at 95 %`;
const ago = state => state.paused && state.silence != null && `${duration(Math.round(state.silence))} ago`;

/** A line with a value for each row of the state. */
const line = (label, pen, shape, of, more) => ({ label, pen, shape, values: state => state.rows.map(row => of(row, state)), ...more });

const edge = (side, { estimate, deviation } = {}) => (estimate == null || deviation == null ? null : estimate + side * DEVIATIONS_95 * deviation);

const limitLines = (label, pen, { low, high }) => [low, high].filter(limit => limit != null).map(limit => line(label, pen, "limit", () => limit));

function predictionLines(t) {
  return [
    ...[-1, 1].map(side => line("95 % interval", "faint", "edge", row => edge(side, row.targets[t]))),
    line("prediction", "model", "line", row => row.targets[t].estimate),
  ];
}

/**
 * Marks the readings that must not set a chart's scale, as a fault code such as 850 would flatten the rest. No guard may
 * have judged one, so it is known by lying a whole training span from the training range, the prediction, the setpoint and
 * the last sound reading. A plant that really goes that far gets there by steps, and stays on the chart.
 */
function markWildReadings({ layout, rows }) {
  layout.targets.forEach(({ trained }, t) => {
    if (!trained) return;
    const cells = rows.map(row => row.targets[t]).filter(({ reading, refused }) => reading != null && !refused);
    let last = null;
    for (const cell of cells) {
      const isNear = value => value != null && Math.abs(cell.reading - value) <= trained.high - trained.low;
      cell.wild = ![trained.low, trained.high, cell.estimate, cell.setpoint, last].some(isNear);
      if (!cell.wild) last = cell.reading;
    }
    if (last == null) cells.forEach(cell => (cell.wild = false));
  });
}

const soundReading = ({ reading, refused, wild }) => (refused || wild ? null : reading);
const wildLine = t => line("off the scale", "bad", "dots", ({ targets: { [t]: { reading, wild } } }) => (wild ? reading : null), { offScale: true });
const unsoundMarks = t => ({ rows }) =>
  stretches(rows, ({ targets: { [t]: { refused, wild } } }) => (refused ? ["reading refused", "bad"] : wild ? ["reading off the scale", "bad"] : null));

function errorChart({ name }, t) {
  const error = ({ targets: { [t]: { reference, estimate, refused, wild } } }) => (reference == null || estimate == null || refused || wild ? null : reference - estimate);
  const limits = [-1, 1].map(side => line("drift limit", "other", "limit", (row, state) => side * state.errors[t].tolerance));
  return { heading: `Error of ${name}`, height: 140, lines: [line("reference − prediction", "truth", "dots", error), ...limits] };
}

/** Joins neighbouring rows for which `of` gives the same [label, pen]. */
function stretches(rows, of) {
  const marks = [];
  rows.forEach((row, i) => {
    const [label, pen] = of(row) ?? [];
    const to = rows[i + 1]?.seconds ?? 0;
    if (label && marks.at(-1)?.label === label && marks.at(-1).to === row.seconds) {
      marks.at(-1).to = to;
    } else if (label) {
      marks.push({ label, pen, from: row.seconds, to });
    }
  });
  return marks;
}

/** A class's labels in the order of its axis, and the place among them of a value from the link. */
function classAxis({ labels, numbered }) {
  if (!numbered) return { classes: labels, place: value => value };
  const classes = [...labels].sort((a, b) => a - b);
  // Binary frames carry floats.
  const places = new Map(classes.map((label, i) => [Math.fround(label), i]));
  return { classes, place: value => (value == null ? null : places.get(Math.fround(value))) };
}

const SENSOR = {
  states: () => [],

  figures: state =>
    state.layout.targets.flatMap(({ name, isClass, labels, numbered }, t) => {
      const { estimate, deviation, confidence } = state.last.targets[t];
      const { count, rmse, misses } = state.errors[t];
      const note = `over ${count} references`;
      return isClass
        ? [
            { name: `${name}, predicted`, value: (numbered ? null : labels[estimate]) ?? exact(estimate), note: ago(state) || (confidence != null && `${percent(confidence)} sure`) },
            { name: `Recent errors of ${name}`, value: count > 0 ? percent(misses) : spell(null), note },
          ]
        : [
            { name: `${name}, predicted`, value: spell(estimate, deviation, 5), note: ago(state) || margin(deviation) },
            { name: `Recent RMSE of ${name}`, value: spell(rmse, 0, 3), note },
          ];
    }),

  charts: ({ targets }) =>
    targets.flatMap((target, t) => {
      const { classes, place } = classAxis(target);
      const references = line("reference", "truth", "dots", row => place(soundReading(row.targets[t])));
      return target.isClass
        ? { heading: target.name, height: 200, classes, lines: [line("prediction", "model", "steps", row => place(row.targets[t].estimate)), references] }
        : [{ heading: target.name, height: 230, lines: [...predictionLines(t), references, wildLine(t)], marks: unsoundMarks(t) }, errorChart(target, t)];
    }),
};

const FORECASTER = {
  states: () => [],

  figures: state =>
    state.layout.targets.flatMap(({ subject, ahead }, t, all) => {
      const { estimate, deviation, reading } = state.last.targets[t];
      const { count, rmse } = state.errors[t];
      const now = { name: `${subject}, measured`, value: spell(reading, deviation, 5), note: ago(state) };
      const when = state.nominalPeriod ? ` (${duration(ahead * state.nominalPeriod)})` : "";
      const note = [margin(deviation), count > 0 && `recent RMSE ${spell(rmse, 0, 3)}`].filter(Boolean).join(", ");
      return [...(subject === all[t - 1]?.subject ? [] : [now]), { name: `${subject}, ${ahead} ahead${when}`, value: spell(estimate, deviation, 5), note }];
    }),

  // Each forecast stands at the row that it is for, so the newest ones lie after the last row.
  charts: ({ targets }) =>
    targets.map(({ subject, ahead }, t) => {
      const coming = ({ rows, paused }) => (paused ? [] : rows.slice(-ahead));
      const made = state => [
        ...state.rows.map((row, i) => (state.rows[i - ahead]?.targets[t].reference == null ? undefined : state.rows[i - ahead].targets[t])),
        ...coming(state).map(row => row.targets[t]),
      ];
      const x = state => [
        ...state.rows.map(row => row.seconds),
        ...coming(state).map((row, i, all) => state.last.seconds + (ahead - (all.length - 1 - i)) * (state.period ?? state.nominalPeriod)),
      ];
      const lines = [
        ...[-1, 1].map(side => ({ label: "95 % interval", pen: "faint", shape: "edge", values: state => made(state).map(cells => edge(side, cells)) })),
        { label: "forecast", pen: "model", shape: "line", values: state => made(state).map(cells => cells?.estimate ?? null) },
        line("measured", "truth", "dots", row => soundReading(row.targets[t])),
        wildLine(t),
      ];
      return { heading: `${subject}, ${ahead} ahead`, height: 210, x, lines, marks: unsoundMarks(t) };
    }),
};

const verdict = ({ targets: [score, alarm, cause] }, { watched }) => ({ score: score.estimate, alarm: alarm.estimate === 1, cause: watched[cause.estimate] });

const DETECTOR = {
  states({ layout, last, alarms, lastCause, paused }) {
    const { score, alarm, cause } = verdict(last, layout);
    if (alarm) return [{ tone: "bad", heading: "Anomaly", text: `The channel most to blame is '${cause}'.` }];
    if (score == null || paused) return [{ tone: "warning", heading: "Not watching", text: "There is no recent sample to judge." }];
    if (last.status & layout.settlingFlag) return [{ tone: "warning", heading: "Learning a new normal", text: "The present state was declared normal, and is being measured." }];
    const lately = alarms.some(({ key }) => key === "anomaly");
    return [{ tone: lately ? "warning" : "good", heading: "Normal", text: lately ? `An alarm has just ended. It blamed '${layout.watched[lastCause]}'.` : "" }];
  },

  figures: state => [{ name: "Anomaly score", value: spell(verdict(state.last, state.layout).score, 0, 3), note: ago(state) || "an alarm starts at 1" }],

  charts: layout => [
    {
      heading: "Anomaly score",
      height: 260,
      compressed: true,
      lines: [line("score", "model", "line", row => verdict(row, layout).score), line("threshold", "bad", "limit", () => 1)],
      marks: ({ rows }) => stretches(rows, row => (verdict(row, layout).alarm ? [verdict(row, layout).cause, "bad"] : null)),
    },
  ],
};

const DRIVERS = {
  pid: ["fallback PID", "other"],
  easing: ["easing off", "faint"],
  pulsing: ["test pulse", "faint"],
  waiting: ["safe command", "bad"],
  safe: ["safe command", "bad"],
};

function outputFigure({ name, low, high }, { estimate, deviation, setpoint, reading, refused }) {
  const value = shown => spell(shown, deviation, 5);
  const notes = [["setpoint", setpoint], ["at least", low], ["at most", high], ["predicted", estimate]].filter(([, shown]) => shown != null);
  const tone = refused ? "bad" : reading != null && (reading < (low ?? -Infinity) || reading > (high ?? Infinity)) ? "warning" : "";
  return { name: `${name}, measured`, value: value(reading), tone, note: notes.map(([what, shown]) => `${what} ${value(shown)}`).join(", ") };
}

function profileFigure({ layout: { profile }, profilePosition, nominalPeriod }) {
  const left = profile.length - profilePosition;
  const time = nominalPeriod ? duration(left * nominalPeriod) : `${spell(left)} samples`;
  return left > 0
    ? { name: "Profile", value: `${Math.floor((100 * profilePosition) / profile.length)} %`, note: `${time} left` }
    : { name: "Profile", value: "ended", note: "its last value holds" };
}

function outputChart(target, t) {
  const lines = [
    ...predictionLines(t),
    line("measured", "truth", "dots", row => soundReading(row.targets[t])),
    line("refused", "bad", "dots", row => (row.targets[t].refused ? row.targets[t].reading : null), { offScale: true }),
    line("setpoint", "other", "held", row => row.targets[t].setpoint),
    ...limitLines("keep within", "bad", target),
    wildLine(t),
  ];
  return { heading: target.name, height: 230, lines, marks: unsoundMarks(t) };
}

function commandChart(command, c, shadow) {
  const lines = [
    ...limitLines("limits", "faint", command),
    line("applied", "truth", "steps", row => row.commands[c].applied),
    line(shadow ? "the model's" : "sent", "model", shadow ? "steps" : "held", row => row.commands[c].sent),
  ];
  const marks = ({ rows }) => (shadow ? [] : stretches(rows, row => DRIVERS[row.commands[c].state]));
  return { heading: `Command ${command.name}`, height: 170, lines, marks };
}

function profileChart({ name, profile: course }, { length }) {
  return {
    heading: `Profile of ${name}`,
    height: 170,
    xKind: "whole",
    xLabel: "sample",
    leastGap: null,
    x: () => course.map((value, i) => (length * i) / (course.length - 1)),
    lines: [{ label: "setpoint", pen: "other", shape: "line", values: () => course }],
    marks: ({ profilePosition }) => [{ label: "done", pen: "faint", from: 0, to: profilePosition }],
  };
}

const CONTROLLER = {
  // Commands that are in one state for one reason share a card.
  states({ loops, layout: { shadow } }) {
    const alike = loop => loops.filter(other => other.state === loop.state && other.cause === loop.cause);
    return loops.filter(loop => alike(loop)[0] === loop).map(loop => {
      const { state, driver, cause } = loop;
      const heading = text => (loops.length > 1 ? `${alike(loop).map(other => other.command).join(", ")}: ${text}` : sentence(text));
      if (shadow) {
        const text = state === "model" ? "The model's commands are only reported." : `The model could not drive now: ${cause}.`;
        return { tone: state === "model" ? "good" : "warning", heading: heading("shadow mode, another controller drives"), text };
      }
      return { tone: { model: "good", safe: "bad", waiting: "bad" }[state] ?? "warning", heading: heading(driver), text: cause && sentence(cause) + "." };
    });
  },

  figures(state) {
    const { targets, commands, shadow, profile } = state.layout;
    const commandFigure = ({ name }, { sent, applied }) =>
      shadow
        ? { name: `${name}, applied`, value: spell(applied), note: sent != null && `the model's: ${spell(sent)}` }
        : { name: `${name}, sent`, value: spell(sent), note: applied != null && `last applied ${spell(applied)}` };
    return [
      ...targets.map((target, t) => outputFigure(target, state.last.targets[t])),
      ...commands.map((command, c) => commandFigure(command, state.last.commands[c])),
      ...(profile ? [profileFigure(state)] : []),
    ];
  },

  charts: ({ targets, commands, shadow, profile }) => [
    ...targets.map(outputChart),
    ...commands.map((command, c) => commandChart(command, c, shadow)),
    ...targets.filter(target => target.profile?.length > 0 && profile.length > 0).map(target => profileChart(target, profile)),
    ...targets.map(errorChart),
  ],
};

function viewOf({ commands, watched, targets }) {
  if (commands.length > 0) return CONTROLLER;
  if (watched) return DETECTOR;
  return targets[0].ahead > 0 ? FORECASTER : SENSOR;
}
