"use strict";

for (const holder of document.querySelectorAll("[data-chart]")) {
  const { x, marks, ...spec } = JSON.parse(holder.dataset.chart);
  delete holder.dataset.chart;
  const height = holder.closest(".half") ? 200 : 260;
  new Chart(holder, { ...spec, height }).show([x, ...spec.lines.map(line => line.values)], marks);
}
