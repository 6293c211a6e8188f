"use strict";

const colour = name => getComputedStyle(document.documentElement).getPropertyValue("--" + name).trim();
const number = value => (value == null ? "" : String(Number(value.toPrecision(9))));
const marker = line => colour(line.shape === "edge" ? "band" : line.pen);
const FONT = "12px system-ui, sans-serif";

function axis(label, more) {
  const line = { stroke: colour("rule"), width: 1 };
  const values = (plot, ticks) => ticks.map(number);
  return { label, values, font: FONT, labelFont: FONT, labelSize: 18, stroke: colour("soft"), grid: line, ticks: line, ...more };
}

function series({ label, pen, shape }) {
  const stroke = colour(pen);
  const common = { label, stroke, width: 1.4, points: { show: false }, value: (plot, value) => number(value) };
  switch (shape) {
    case "dots":
      return { ...common, paths: () => null, points: { show: true, size: 3, width: 0, fill: stroke } };
    case "marked":
      return { ...common, points: { show: true, size: 6, fill: stroke } };
    case "steps":
      return { ...common, paths: uPlot.paths.stepped({ align: 1 }) };
    case "edge":
      return { ...common, stroke: colour("band"), width: 0.5 };
    default:
      return common;
  }
}

// Two edges in a row, the lower first, enclose a band.
function bands(lines) {
  const lower = lines.findIndex(line => line.shape === "edge") + 1;
  return lower === 0 ? [] : [{ series: [lower + 1, lower], fill: colour("band") }];
}

function shade(plot, marks) {
  const { ctx, bbox } = plot;
  const narrowest = 3 * devicePixelRatio;
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, 0, bbox.width, bbox.top + bbox.height);
  ctx.clip();
  ctx.font = `${11 * devicePixelRatio}px system-ui, sans-serif`;
  ctx.textAlign = "left";
  ctx.textBaseline = "bottom";
  marks.forEach(({ label, from, to }) => {
    const left = plot.valToPos(from, "x", true);
    ctx.fillStyle = colour("mark");
    ctx.fillRect(left, bbox.top, Math.max(narrowest, plot.valToPos(to, "x", true) - left), bbox.height);
    ctx.fillStyle = colour("soft");
    ctx.fillText(label, left, bbox.top);
  });
  ctx.restore();
}

function draw(holder) {
  const chart = JSON.parse(holder.dataset.chart);
  const size = () => ({ width: holder.clientWidth, height: holder.closest(".half") ? 190 : 240 });
  const widest = (plot, labels) => 22 + 7 * Math.max(2, ...(labels ?? []).map(label => label.length));
  const plot = new uPlot(
    {
      ...size(),
      padding: [18, 30, 0, 0],
      scales: { x: { time: false } },
      axes: [axis(chart.xLabel, { size: 28, space: 70 }), axis(chart.yLabel, { size: widest })],
      series: [{ label: chart.xLabel, value: (self, value) => number(value) }, ...chart.lines.map(series)],
      legend: { markers: { width: 0, fill: (self, index) => (index > 0 ? marker(chart.lines[index - 1]) : null) } },
      bands: bands(chart.lines),
      hooks: { drawAxes: [self => shade(self, chart.marks)] },
    },
    [chart.x, ...chart.lines.map(line => line.values)],
    holder,
  );
  delete holder.dataset.chart;
  addEventListener("resize", () => plot.setSize(size()));
}

document.querySelectorAll("[data-chart]").forEach(draw);
