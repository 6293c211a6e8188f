"use strict";

// Names come from users' files: they reach a page only as text nodes, or as text on a canvas.

const FONT = "12px system-ui, sans-serif";
const LANE_PIXELS = 14;
const WHOLE_STEPS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].flatMap(power => [1, 2, 5].map(step => step * 10 ** power));

// A function, which uPlot calls at each drawing, so that a chart follows a change between light and dark.
const colour = name => () => getComputedStyle(document.documentElement).getPropertyValue("--" + name).trim();

function element(tag, content = [], properties = {}) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...[content].flat());
  return made;
}

/** Every digit before the point, at least `digits` in all, and enough to show a change of `resolution`. */
function spell(value, resolution = 0, digits = 4) {
  const power = size => Math.floor(Math.log10(Math.abs(size)));
  if (value == null || value === 0) return value == null ? "–" : "0";
  const needed = Math.max(digits, power(value) + 1, resolution > 0 ? power(value) - power(resolution) + 1 : 0);
  return String(Number(value.toPrecision(Math.min(needed, 12))));
}

function duration(seconds) {
  if (seconds == null || seconds === 0) return spell(seconds);
  const units = [[172800, 86400, "days"], [7200, 3600, "h"], [120, 60, "min"], [1, 1, "s"], [1e-3, 1e-3, "ms"], [0, 1e-6, "µs"]];
  const [, size, unit] = units.find(([from]) => Math.abs(seconds) >= from);
  return `${spell(seconds / size, 0, 3)} ${unit}`;
}

// A log's times are shown as it wrote them, whatever the reader's zone.
const moment = seconds => new Date(Math.round(1000 * seconds)).toISOString().replace(/(\.000)?Z$/, "").split("T");

function dateTicks(ticks, step) {
  return ticks.map(moment).map(([day, time], i, all) => {
    if (step >= 86400) return step >= 28 * 86400 ? day.slice(0, 7) : day;
    return (step >= 60 ? time.slice(0, 5) : time) + (day === all[i - 1]?.[0] ? "" : "\n" + day);
  });
}

const exact = value => spell(value, 0, 12);

/** For each kind of x axis: how a value and the ticks are spelt, and uPlot's options. */
const X_AXES = {
  whole: { value: exact, ticks: ticks => ticks.map(exact), options: { incrs: WHOLE_STEPS } },
  number: { value: exact, ticks: ticks => ticks.map(exact) },
  ago: { value: duration, ticks: ticks => ticks.map(tick => (tick === 0 ? "now" : (tick > 0 ? "+" : "") + duration(tick))) },
  clock: { value: x => moment(x)[1], ticks: (ticks, step) => ticks.map(x => moment(x)[1].slice(0, step >= 60 ? 5 : 12)), time: true },
  date: { value: x => moment(x).join(" ").replace(/:00$/, ""), ticks: dateTicks, time: true, options: { size: 42, space: 85 } },
};

/** A class's name in lines that take about a third of a chart's width, broken between words where there are any. */
function wrap(text, chartWidth) {
  const most = Math.max(8, Math.floor(chartWidth / 18));
  return text.match(new RegExp(`\\S.{0,${most - 1}}(?=\\s|$)|\\S{${most}}`, "gu")) ?? [];
}

/** The indices of values with no neighbour, which a line alone would not show. */
function lonePoints(plot, series) {
  const values = plot.data[series];
  const lone = [...values.keys()].filter(i => values[i] != null && values[i - 1] == null && values[i + 1] == null);
  return lone.length > 0 ? lone : null;
}

function seriesOptions({ label, pen, shape, offScale }) {
  const stroke = colour(pen);
  const points = size => ({ show: true, size, width: 0, fill: stroke });
  const steps = uPlot.paths.stepped({ align: 1 });
  const byShape = {
    line: { points: { ...points(4), show: false, filter: lonePoints } },
    dots: { paths: () => null, points: points(3.5) },
    marked: { points: points(6) },
    steps: { paths: steps, points: { ...points(4), show: false, filter: lonePoints } },
    held: { paths: steps },
    limit: { paths: steps, dash: [5, 4], width: 1.2 },
    edge: { stroke: colour("band"), width: 0.5 },
  };
  return { label, stroke, width: 1.4, auto: !offScale, points: { show: false }, ...byShape[shape] };
}

const staysInForce = ({ shape }) => shape === "held" || shape === "limit";

/** Adds an empty row wherever x jumps far beyond its usual step, so that only what stays in force is drawn across. */
function withBreaks(lines, [x, ...columns], leastGap) {
  const steps = x.slice(1).map((next, i) => next - x[i]).sort((a, b) => a - b);
  const gap = Math.max(leastGap, 4 * steps[Math.floor(0.9 * (steps.length - 1))]);
  const breaksAfter = i => gap > 0 && x[i + 1] - x[i] > gap;
  return [
    x.flatMap((at, i) => (breaksAfter(i) ? [at, (at + x[i + 1]) / 2] : at)),
    ...columns.map((values, c) => values.flatMap((value, i) => (breaksAfter(i) ? [value, staysInForce(lines[c]) ? value : null] : value))),
  ];
}

/** Shades each mark, and writes its name in the first lane above the plot that has room. Every name has its turn before one is repeated. */
function drawMarks(plot, marks, lanes) {
  const { ctx, bbox } = plot;
  const ratio = uPlot.pxRatio;
  const right = bbox.left + bbox.width;
  const written = [];
  ctx.save();
  Object.assign(ctx, { font: `${11 * ratio}px system-ui, sans-serif`, textAlign: "left", textBaseline: "bottom" });
  const visible = marks
    .map(mark => ({ ...mark, start: plot.valToPos(mark.from, "x", true), end: plot.valToPos(mark.to, "x", true) }))
    .filter(({ start, end }) => end >= bbox.left - 1 && start <= right + 1);
  const firsts = visible.filter(mark => visible.find(other => other.label === mark.label) === mark);
  for (const { label, pen, start, end } of new Set([...firsts, ...visible])) {
    const left = Math.max(start, bbox.left);
    ctx.fillStyle = colour("shade-" + pen)();
    ctx.fillRect(left, bbox.top, Math.max(3 * ratio, Math.min(end, right) - left), bbox.height);
    const width = ctx.measureText(label).width + 8 * ratio;
    const x = Math.max(0, Math.min(left, ctx.canvas.width - width));
    const inTheWay = written.filter(other => other.x < x + width && x < other.x + other.width);
    const lane = [...Array(lanes).keys()].find(free => inTheWay.every(other => other.lane !== free));
    if (lane != null && inTheWay.every(other => other.label !== label)) {
      written.push({ label, lane, x, width });
      ctx.fillStyle = colour(pen === "faint" ? "soft" : pen)();
      ctx.fillText(label, x, bbox.top - lane * LANE_PIXELS * ratio);
    }
  }
  ctx.restore();
}

/** Lines of one name, such as a lower and an upper limit, share an entry of the legend. */
function joinNamesakes(plot) {
  const entries = plot.root.querySelectorAll(".u-series");
  plot.series.forEach(({ label }, i) => {
    if (label !== plot.series[i - 1]?.label) return;
    entries[i - 1].append(entries[i].querySelector(".u-value"));
    entries[i].style.display = "none";
  });
}

function toggleNamesake(plot, i, { show }) {
  if (show != null && plot.series[i].label === plot.series[i + 1]?.label) plot.setSeries(i + 1, { show });
}

/** uPlot zooms by mouse only. */
function zoomByFinger(plot) {
  let start = null;
  const at = event => Math.max(0, Math.min(plot.over.clientWidth, event.clientX - plot.over.getBoundingClientRect().left));
  const select = (left, width) => plot.setSelect({ left, width, top: 0, height: plot.over.clientHeight }, false);
  const on = (type, handle) => plot.over.addEventListener(type, event => event.pointerType !== "mouse" && handle(event));
  on("pointerdown", event => (start = at(event)));
  on("pointermove", event => start != null && select(Math.min(start, at(event)), Math.abs(at(event) - start)));
  on("pointerup", () => {
    const { left, width } = plot.select;
    if (width > 10) plot.setScale("x", { min: plot.posToVal(left, "x"), max: plot.posToVal(left + width, "x") });
  });
  for (const type of ["pointerup", "pointercancel"]) {
    on(type, () => {
      start = null;
      select(0, 0);
    });
  }
}

/**
 * Lines over one x axis, with shaded marks. Two "edge" lines in a row, the lower first, enclose a band.
 * `classes` names the whole numbers on the y axis, `range` fixes it, and `compressed` makes it logarithmic beyond 1.
 * Without `leastGap`, lines are never broken.
 */
class Chart {
  marks = [];
  #lanes = 0;

  constructor(holder, spec) {
    this.spec = spec;
    this.zoomOut = element("button", "Show all", { onclick: () => this.plot.setData(this.plot.data) });
    this.pointedAt = element("output");
    const canvas = element("div", [], { className: spec.xKind === "ago" ? "" : "zoomable" });
    holder.append(element("header", [element("span", spec.yLabel ?? ""), spec.xKind === "ago" ? [] : this.zoomOut].flat()), canvas);
    holder.classList.add("chart");
    holder.chart = this;
    this.plot = new uPlot(this.#options(holder.clientWidth), [[], ...spec.lines.map(() => [])], canvas);
    new ResizeObserver(() => this.#fit(holder.clientWidth)).observe(holder);
    if (spec.xKind !== "ago") zoomByFinger(this.plot);
  }

  /** `columns` are x, then the values of each line. */
  show(columns, marks = []) {
    const { lines, leastGap } = this.spec;
    this.marks = marks;
    this.#lanes = Math.min(3, new Set(marks.map(mark => mark.label)).size);
    if (this.#lanes > 1 && !this.pointedAt.isConnected) this.plot.root.after(this.pointedAt);
    this.plot.setData(leastGap == null ? columns : withBreaks(lines, columns, leastGap));
    this.plot.root.querySelectorAll(".u-series").forEach((entry, i) => entry.classList.toggle("empty", columns[i].every(value => value == null)));
    this.#fit(this.plot.width);
  }

  #fit(width) {
    const { height: least, classes = [] } = this.spec;
    const linesPerClass = Math.max(1, ...classes.map(name => wrap(name, width).length));
    const height = Math.max(least, 70 + (8 + 12 * linesPerClass) * classes.length) + LANE_PIXELS * this.#lanes;
    if (width !== this.plot.width || height !== this.plot.height) this.plot.setSize({ width, height });
  }

  #options(width) {
    const { xLabel, xKind, lines, height } = this.spec;
    const x = X_AXES[xKind];
    const rule = { stroke: colour("rule"), width: 1 };
    const axis = { font: FONT, labelFont: FONT, labelSize: 16, stroke: colour("soft"), grid: rule, ticks: { ...rule, size: 5 } };
    const lower = lines.findIndex(line => line.shape === "edge") + 1;
    const swatch = (plot, i) => (i === 0 ? null : `var(--${lines[i - 1].shape === "edge" ? "band" : lines[i - 1].pen})`);
    return {
      width,
      height,
      padding: [() => 8 + LANE_PIXELS * this.#lanes, x.time ? 36 : 28, 0, 0],
      tzDate: seconds => uPlot.tzDate(new Date(1000 * seconds), "Etc/UTC"),
      scales: { x: { time: x.time === true, ...(xKind === "ago" && { range: (plot, oldest, newest) => [Math.min(oldest ?? -1, -1e-3), Math.max(newest ?? 0, 0)] }) }, y: this.#yScale() },
      cursor: { drag: { x: xKind !== "ago" } },
      axes: [
        { ...axis, label: x.time ? null : xLabel, size: 26, space: 70, values: (plot, ticks, index, space, step) => x.ticks(ticks, step), ...x.options },
        { ...axis, ...this.#yAxis() },
      ],
      series: [
        { label: xLabel ?? "time", value: (plot, at) => (at == null ? "" : x.value(at)) },
        ...lines.map(line => ({ ...seriesOptions(line), value: (plot, value) => (value == null ? "" : this.#spellY(value)) })),
      ],
      legend: { markers: { width: 0, fill: swatch } },
      bands: lower === 0 ? [] : [{ series: [lower + 1, lower], fill: colour("band") }],
      hooks: {
        ready: [joinNamesakes],
        setSeries: [toggleNamesake],
        drawAxes: [plot => drawMarks(plot, this.marks, this.#lanes)],
        setCursor: [plot => this.#nameMarksAt(plot)],
        setScale: [({ scales: { x: shown }, data: [all] }) => (this.zoomOut.style.visibility = shown.min > all[0] || shown.max < all.at(-1) ? "" : "hidden")],
      },
    };
  }

  #yScale() {
    const { classes, compressed, range } = this.spec;
    if (range) return { range: () => uPlot.rangeNum(...range, 0.1, true) };
    if (compressed) return { distr: 4, asinh: 0.5, range: (plot, least, most) => [0, 1.2 * Math.max(most ?? 0, 1)] };
    return classes == null ? {} : { range: () => [-0.5, classes.length - 0.5] };
  }

  #yAxis() {
    const { classes, compressed } = this.spec;
    const size = (plot, labels) => {
      plot.ctx.save();
      plot.ctx.font = FONT;
      const widths = (labels ?? []).flatMap(label => label.split("\n")).map(line => plot.ctx.measureText(line).width);
      plot.ctx.restore();
      // Charts above one another line up, unless a label is long.
      return 14 + Math.ceil(Math.max(30, ...widths));
    };
    const splits = (plot, axis, least, most) => [0, ...(most < 5 ? [0.5] : []), ...WHOLE_STEPS.filter((step, i) => step <= most && (most < 100 || i % 3 === 0))];
    return classes == null
      ? { size, values: (plot, ticks) => ticks.map(exact), ...(compressed && { splits, filter: (plot, ticks) => ticks }) }
      : { size, space: 14, incrs: WHOLE_STEPS, lineGap: 1, values: (plot, ticks) => ticks.map(tick => wrap(this.#spellY(tick), plot.width).join("\n")) };
  }

  #spellY(value) {
    const { min, max } = this.plot?.scales.y ?? {};
    return this.spec.classes == null ? spell(value, (max - min) / 200) : this.spec.classes[value] ?? exact(value);
  }

  #nameMarksAt(plot) {
    const [from, to] = [-2, 2].map(pixels => plot.posToVal(plot.cursor.left + pixels, "x"));
    const under = plot.cursor.left < 0 ? [] : this.marks.filter(mark => mark.from <= to && mark.to >= from);
    this.pointedAt.textContent = [...new Set(under.map(mark => mark.label))].join("; ");
  }
}

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
  document.querySelectorAll(".chart").forEach(({ chart }) => chart.plot.redraw());
});
