// Plotly figures. The library is packed inside the page, and unpacked when the first one is drawn.

const INK = "#1b1f24";
const SOFT = "#57606a";
const RULE = "#eceef1";
const BLUE = "#0072B2";
const ORANGE = "#D55E00";
const SERIES = [BLUE, ORANGE, "#009E73", "#CC79A7", "#E69F00", "#56B4E9"];
const DASHES = ["solid", "dash", "dot"];
// One hue, from light to dark, so that it reads in grey too.
const SHADES = [[0, "#dbe7f3"], [0.35, "#7fadd4"], [0.7, "#2f6aa8"], [1, "#132a5c"]];

let library;

function plotly() {
  library ??= (async () => {
    const packed = atob(find("#plotly").textContent);
    const bytes = new Uint8Array(packed.length);
    for (let at = 0; at < bytes.length; at++) bytes[at] = packed.charCodeAt(at);
    const source = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
    document.head.append(el("script", {}, source));
    return window.Plotly;
  })();
  return library;
}

// Plotly reads tags in labels, links among them, and %{...} in hover templates.
const inert = (text) =>
  String(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll("%{", "%&#123;");

// Takes the traces, the layout, a click's handler, a least width and a caption.
function chart(name, { traces, layout = {}, onClick, width = 0, caption }) {
  const plot = el("div", { class: "plot", role: "img", "aria-label": name });
  const full = {
    height: 300,
    margin: { l: 8, r: 8, t: 8, b: 8 },
    font: { family: "Helvetica, Arial, sans-serif", size: 12, color: INK },
    hoverlabel: { bgcolor: "#fff", bordercolor: SOFT, font: { color: INK }, align: "left" },
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom", traceorder: "normal" },
    dragmode: false,
    hovermode: "closest",
    ...layout,
  };
  for (const axis of ["xaxis", "yaxis"]) {
    full[axis] = { automargin: true, gridcolor: RULE, zeroline: false, fixedrange: true, ...layout[axis] };
  }
  plot.style.cssText = `height:${full.height}px;min-width:${width}px`;
  const drawn = plotly().then(async (Plotly) => {
    if (!plot.isConnected) return;
    await Plotly.newPlot(plot, traces, full, { displayModeBar: false });
    if (onClick) plot.on("plotly_click", ({ points }) => onClick(points[0]));
    plot.dataset.drawn = "";
    // Once it is hidden or gone, its width is 0.
    let known = plot.clientWidth;
    new ResizeObserver(() => {
      if (!plot.isConnected) Plotly.purge(plot);
      else if (plot.clientWidth && plot.clientWidth !== known) Plotly.relayout(plot, { width: (known = plot.clientWidth) });
    }).observe(plot);
  });
  const download = async () => {
    await drawn;
    const size = { width: plot.clientWidth, height: full.height };
    const svg = await Plotly.toImage(plot, { format: "svg", imageDataOnly: true, ...size });
    saveSvg(svg, name.toLowerCase().replace(/\W+/g, "-"));
  };
  const button = el("button", { type: "button", class: "download", onclick: download }, "Download SVG");
  return el("figure", {}, el("div", { class: "tools" }, button), el("div", { class: "scroll" }, plot),
    caption && el("figcaption", {}, caption));
}

const axisTitle = (text) => ({ title: { text, standoff: 8, font: { color: SOFT } } });

// Columns by position, so that each is as wide as any other. At most `most` get their name.
function columnAxis(names, most) {
  const ticks = [...names.keys()].filter((at) => at % Math.ceil(names.length / most) === 0);
  return {
    tickvals: ticks,
    ticktext: ticks.map((at) => names[at].replace(" ", "<br>")),
    ticks: "outside",
    tickangle: 0,
    range: [-0.5, names.length - 0.5],
    showgrid: false,
  };
}

const slotAxis = (most) => columnAxis(slots.map((slot) => slot.name), most);

// Rows by position, since two of them may have the same label.
function rowAxis(labels) {
  return {
    tickvals: labels.map((_, at) => at),
    ticktext: labels.map((label) => inert(shortened(label, innerWidth < 700 ? 24 : 64))),
    range: [labels.length - 0.5, -0.5],
    ticklabelstandoff: 6,
  };
}

// Cells have a row, a column, a value and a hover text. They are bars, as Plotly's heatmap is a bitmap.
function heatTrace(cells, title, filled = 0.92) {
  const values = cells.map((cell) => cell.value);
  return {
    type: "bar", orientation: "h", width: 0.9, hoverinfo: "text",
    y: cells.map((cell) => cell.row), base: cells.map((cell) => cell.column - filled / 2), x: cells.map(() => filled),
    hovertext: cells.map((cell) => cell.text),
    marker: {
      color: values, cmin: 0, cmax: values.reduce((a, b) => Math.max(a, b), 0), colorscale: SHADES,
      colorbar: { title: { text: title, side: "right" }, thickness: 10, lenmode: "pixels", len: 130, y: 1, yanchor: "top", outlinewidth: 0 },
    },
  };
}
