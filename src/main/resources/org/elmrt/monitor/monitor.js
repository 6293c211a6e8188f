"use strict";

const REFRESH_MS = 1000;
const PATIENCE_MS = 5000;
// A USB adapter or a busy computer can hold frames back for this long, which is no outage.
const BURST_SECONDS = 0.5;

const byId = id => document.getElementById(id);
const whole = count => count.toLocaleString("en");

/** Names the cells of a row, in the order in which PageData writes them. */
function namedRow({ commands, targets }, cells) {
  let at = 0;
  const take = (...names) => Object.fromEntries(names.map(name => [name, cells[at++] ?? null]));
  return {
    ...take("seconds", "status"),
    commands: commands.map(() => take("sent", "applied", "state")),
    targets: targets.map(() => take("estimate", "deviation", "confidence", "setpoint", "reading", "reference", "refused")),
  };
}

function list(id, entries) {
  const entry = ({ name, value, note, tone = "", title = "" }) =>
    element("div", [element("dt", name), element("dd", value, { className: tone }), ...(note ? [element("dd", note)] : [])], { title });
  byId(id).replaceChildren(...entries.map(entry));
}

/** Leaves what has not changed, so that a screen reader announces only news. */
function announce(id, children) {
  if (byId(id).textContent !== children.map(child => child.textContent).join("")) byId(id).replaceChildren(...children);
}

function showHeader(state, cards) {
  document.title = `${state.layout.title} – elmrt`;
  byId("title").textContent = state.layout.title;
  announce("states", cards.map(({ tone, heading, text }) => element("section", [element("h2", heading), element("p", text)], { className: tone })));
  const pills = state.alarms.map(({ key, text, fault }) => element("li", text, { className: key === "starting" ? "" : fault ? "bad" : "warning" }));
  const allWell = pills.length === 0 && cards.length === 0 && !state.paused;
  announce("alarms", allWell ? [element("li", "All is well", { className: "good" })] : pills);
}

function rateFigure({ paused, silence, period }) {
  const note = paused && (silence == null ? "none yet" : `none for ${duration(Math.round(silence))}`);
  return { name: "Frames a second", value: paused ? "0" : spell(period ? 1 / period : null, 0, 3), note };
}

function columnsOf({ x, lines }, state) {
  const times = x?.(state) ?? state.rows.map(row => row.seconds);
  const columns = [times, ...lines.map(({ values }) => values(state))].map(values => Array.from(times, (time, i) => values[i] ?? null));
  if (state.paused && times.at(-1) < 0) {
    columns.forEach((values, c) => values.push(c === 0 ? 0 : staysInForce(lines[c - 1]) ? values.at(-1) : null));
  }
  return columns;
}

let charts = [];
let drawnFor;

function showCharts(state, view) {
  // Another model or profile may be running by now.
  if (JSON.stringify(state.layout) !== drawnFor) {
    drawnFor = JSON.stringify(state.layout);
    charts.forEach(chart => chart.plot.destroy());
    byId("charts").replaceChildren();
    charts = view.charts(state.layout).map(spec => {
      const holder = element("div");
      byId("charts").append(element("section", [element("h2", spec.heading), holder]));
      return new Chart(holder, { xKind: "ago", leastGap: BURST_SECONDS, ...spec });
    });
  }
  charts.forEach(chart => chart.show(columnsOf(chart.spec, state), chart.spec.marks?.(state)));
}

function show(state) {
  const view = viewOf(state.layout);
  state.rows = state.rows.map(cells => namedRow(state.layout, cells));
  markWildReadings(state);
  state.last = state.rows.at(-1) ?? namedRow(state.layout, []);
  showHeader(state, view.states(state));
  list("figures", [...view.figures(state), rateFigure(state)]);
  list("counters", state.layout.counters.map(({ name, meaning }, i) => ({ name, value: whole(state.counts[i]), title: meaning })));
  list("service", [
    { name: state.learning ? "rows learned" : "learning frozen at", value: whole(state.learned) },
    { name: "checkpoint age", value: state.checkpointAge == null ? "none" : duration(Math.round(state.checkpointAge)) },
    { name: "running for", value: duration(Math.round(state.uptime)) },
  ]);
  list("latency", ["median", "99 %", "99.9 %", "longest"].map((name, i) => ({ name, value: duration(state.latency[i]) })));
  showCharts(state, view);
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
