"use strict";

const REFRESH_MS = 1000;
const PATIENCE_MS = 5000;
const DEVIATIONS_95 = 1.96;
// A USB adapter or a busy computer can hold frames back for this long, which is no outage.
const BURST_SECONDS = 0.5;

const byId = id => document.getElementById(id);
const whole = count => count.toLocaleString("en");
const percent = share => `${spell(100 * share, 0, 3)} %`;
const sentence = text => text.replace(/^./, first => first.toUpperCase());

/** Names the cells of a row, in the order in which PageData writes them. */
function namedRow(state, cells) {
  let at = 0;
  const take = (...names) => Object.fromEntries(names.map(name => [name, cells[at++] ?? null]));
  const row = take("seconds", "status");
  row.commands = state.commands.map(() => take("sent", "applied"));
  row.targets = state.targets.map(() => take("estimate", "deviation", "reference", "setpoint", "confidence"));
  row.has = flag => (row.status & state.flags[flag]) !== 0;
  return row;
}

function list(id, entries) {
  const entry = ({ name, value, note, title = "" }) =>
    element("div", [element("dt", name), element("dd", value), ...(note ? [element("dd", note)] : [])], { title });
  byId(id).replaceChildren(...entries.map(entry));
}

function states({ loops, shadow }) {
  const card = (tone, heading, text) => element("section", [element("h2", heading), element("p", text)], { className: tone });
  return loops.map(({ command, state, driver, cause }) => {
    const name = loops.length > 1 ? `${command}: ` : "";
    const heading = text => (name ? name + text : sentence(text));
    if (shadow) {
      const verdict = state === "model" ? "The model's commands are only reported." : `The model could not drive now: ${cause}.`;
      return card(state === "model" ? "good" : "warning", heading("shadow mode: another controller drives"), verdict);
    }
    const tone = { model: "good", safe: "bad", waiting: "bad" }[state] ?? "warning";
    return card(tone, heading(driver), cause && sentence(cause) + ".");
  });
}

function alarms(state) {
  const pill = ({ key, text, fault }) => element("li", text, { className: key === "starting" ? "" : fault ? "bad" : "warning" });
  const allWell = state.loops.length > 0 || state.paused ? [] : [element("li", "All is well", { className: "good" })];
  return state.alarms.length > 0 ? state.alarms.map(pill) : allWell;
}

function targetFigures(state, last, target, t) {
  const { estimate, deviation, reference, setpoint, confidence } = last.targets[t];
  const { count, rmse, misses } = state.errors[t];
  const value = shown => spell(shown, deviation, 5);
  if (state.commands.length > 0) {
    const notes = [["setpoint", setpoint], ["predicted", estimate]].filter(([, shown]) => shown != null);
    return [{ name: `${target.name}, measured`, value: value(reference), note: notes.map(([name, shown]) => `${name} ${value(shown)}`).join(", ") }];
  }
  const margin = target.isClass ? confidence != null && `${percent(confidence)} sure` : deviation != null && `± ${spell(DEVIATIONS_95 * deviation, 0, 2)} at 95 %`;
  return [
    {
      name: `${target.name}, predicted`,
      value: target.isClass ? target.labels[estimate] ?? spell(estimate, 0, 9) : value(estimate),
      note: state.paused && state.silence != null ? `${duration(Math.round(state.silence))} ago` : margin,
    },
    {
      name: `Recent ${target.isClass ? "error" : "RMSE"} of ${target.name}`,
      value: target.isClass && count > 0 ? `${percent(misses)} wrong` : spell(rmse, 0, 3),
      note: `over ${count} references`,
    },
  ];
}

function figures(state) {
  const last = state.rows.at(-1) ?? namedRow(state, []);
  const commandFigures = (name, c) => {
    const { sent, applied } = last.commands[c];
    return state.shadow
      ? [{ name: `${name}, applied`, value: spell(applied), note: sent != null && `the model's: ${spell(sent)}` }]
      : [{ name: `${name}, sent`, value: spell(sent), note: applied != null && `last applied ${spell(applied)}` }];
  };
  const silence = state.silence == null ? "none yet" : `none for ${duration(Math.round(state.silence))}`;
  return [
    ...state.targets.flatMap((target, t) => targetFigures(state, last, target, t)),
    ...state.commands.flatMap(commandFigures),
    { name: "Frames a second", value: state.paused ? "0" : spell(state.period ? 1 / state.period : null, 0, 3), note: state.paused && silence },
  ];
}

// Each line has a function from a row and the state to its value.
const line = (label, pen, shape, of, more) => ({ label, pen, shape, of, ...more });

function classChart({ name, labels }, t) {
  const lines = [
    line("prediction", "model", "steps", row => row.targets[t].estimate),
    line("reference", "truth", "dots", row => row.targets[t].reference),
  ];
  return { heading: name, height: 200, classes: labels, lines };
}

function numberChart({ name }, t, controlled) {
  const edge = side => ({ targets: { [t]: { estimate, deviation } } }) =>
    estimate == null || deviation == null ? null : estimate + side * DEVIATIONS_95 * deviation;
  const reading = refused => row => (isRefused(row, t) === refused ? row.targets[t].reference : null);
  const lines = [
    line("95 % interval", "faint", "edge", edge(-1)),
    line("95 % interval", "faint", "edge", edge(1)),
    line("prediction", "model", "line", row => row.targets[t].estimate),
    line(controlled ? "measured" : "reference", "truth", "dots", reading(false)),
  ];
  if (controlled) {
    lines.push(line("refused", "bad", "dots", reading(true), { offScale: true }), line("setpoint", "other", "held", row => row.targets[t].setpoint));
  }
  return { heading: name, height: 230, lines, showsDriver: controlled };
}

// A reading such as 850 would flatten the rest of its chart.
const isRefused = (row, t) => row.has("badMeasurement") && !(Math.abs(row.targets[t].reference - row.targets[t].estimate) < 10 * row.targets[t].deviation);

function errorChart({ name }, t) {
  const error = row => {
    const { reference, estimate } = row.targets[t];
    return reference == null || estimate == null || isRefused(row, t) ? null : reference - estimate;
  };
  const limit = side => line("drift limit", "other", "limit", (row, state) => side * state.errors[t].tolerance);
  return { heading: `Error of ${name}`, height: 140, lines: [line("reference − prediction", "truth", "dots", error), limit(-1), limit(1)] };
}

function commandChart(name, c, shadow) {
  const lines = [
    line("applied", shadow ? "truth" : "faint", "steps", row => row.commands[c].applied),
    line(shadow ? "the model's" : "sent", "model", shadow ? "steps" : "held", row => row.commands[c].sent),
  ];
  return { heading: `Command ${name}`, height: 170, lines, showsDriver: true };
}

function chartsOf({ targets, commands, shadow }) {
  return [
    ...targets.map((target, t) => (target.isClass ? classChart(target, t) : numberChart(target, t, commands.length > 0))),
    ...commands.map((name, c) => commandChart(name, c, shadow)),
    ...targets.flatMap((target, t) => (target.isClass ? [] : errorChart(target, t))),
  ];
}

/** The stretches in which the model did not drive. */
function driverMarks(rows) {
  const kinds = [["safe", "safe command", "bad"], ["fallback", "fallback PID", "other"], ["distrusted", "test of the plant", "faint"]];
  const marks = [];
  rows.forEach((row, i) => {
    const [, label, pen] = kinds.find(([flag]) => row.has(flag)) ?? [];
    const to = rows[i + 1]?.seconds ?? 0;
    if (label && marks.at(-1)?.label === label && marks.at(-1).to === row.seconds) {
      marks.at(-1).to = to;
    } else if (label) {
      marks.push({ label, pen, from: row.seconds, to });
    }
  });
  return marks;
}

let charts = [];
let drawnFor;

function showCharts(state) {
  // Another model may be running after a restart.
  const channels = JSON.stringify([state.targets, state.commands, state.shadow]);
  if (channels !== drawnFor) {
    drawnFor = channels;
    charts.forEach(chart => chart.plot.destroy());
    byId("charts").replaceChildren();
    charts = chartsOf(state).map(spec => {
      const holder = element("div");
      byId("charts").append(element("section", [element("h2", spec.heading), holder]));
      return new Chart(holder, { ...spec, xKind: "ago", leastGap: BURST_SECONDS });
    });
  }
  const last = state.rows.at(-1);
  for (const chart of charts) {
    const columns = [state.rows.map(row => row.seconds), ...chart.spec.lines.map(({ of }) => state.rows.map(row => of(row, state)))];
    if (last != null && state.paused) {
      // What is in force goes on until now.
      const stays = c => ["held", "limit"].includes(chart.spec.lines[c - 1].shape);
      columns.forEach((values, c) => values.push(c === 0 ? 0 : stays(c) ? values.at(-1) : null));
    }
    chart.show(columns, chart.spec.showsDriver && !state.shadow ? driverMarks(state.rows) : []);
  }
}

/** Leaves what has not changed, so that a screen reader announces only news. */
function announce(id, children) {
  if (byId(id).textContent !== children.map(child => child.textContent).join("")) byId(id).replaceChildren(...children);
}

function show(state) {
  state.rows = state.rows.map(cells => namedRow(state, cells));
  document.title = `${state.title} – elmrt`;
  byId("title").textContent = state.title;
  announce("states", states(state));
  announce("alarms", alarms(state));
  list("figures", figures(state));
  list("counters", state.counters.map(({ name, meaning }, i) => ({ name, value: whole(state.counts[i]), title: meaning })));
  list("service", [
    { name: state.learning ? "references learned" : "learning frozen at", value: whole(state.learned) },
    { name: "checkpoint age", value: state.checkpointAge == null ? "none" : duration(Math.round(state.checkpointAge)) },
    { name: "running for", value: duration(Math.round(state.uptime)) },
  ]);
  list("latency", ["median", "99 %", "99.9 %", "longest"].map((name, i) => ({ name, value: duration(state.latency[i]) })));
  showCharts(state);
}

async function refresh() {
  const state = await fetch("state.json", { signal: AbortSignal.timeout(PATIENCE_MS) })
    .then(response => response.json())
    .catch(() => null);
  setTimeout(refresh, REFRESH_MS);
  document.querySelector("main").classList.toggle("stale", state == null);
  if (state == null) {
    announce("alarms", [element("li", "elmrt does not answer; these figures are old.", { className: "bad" })]);
  } else {
    show(state);
  }
}

refresh();
