// Makes the alluvial diagram, which is already drawn, answer the pointer and the keyboard.

function setUpAlluvial(figure) {
  const frames = [...figure.querySelectorAll("[data-colouring]")];
  const pristine = new Map(frames.map((frame) => [frame, new XMLSerializer().serializeToString(find("svg", frame))]));
  find(".download", figure).addEventListener("click", () =>
    saveSvg(pristine.get(frames.find((frame) => !frame.hidden)), "lineages"));
  find("#colouring")?.addEventListener("change", ({ target }) => {
    for (const frame of frames) frame.hidden = frame.dataset.colouring !== target.value;
  });
  for (const frame of frames) enliven(find("svg", frame));
}

function enliven(svg) {
  const flows = [...svg.querySelectorAll(".flow")];
  const open = ({ dataset }) => (dataset.id ? openGroup(dataset.id) : openLink(dataset.source, dataset.target));
  svg.addEventListener("click", ({ target }) => {
    const item = target.closest(".flow, .bar, .caption");
    if (item) open(item);
  });
  for (const item of svg.querySelectorAll(".flow, .bar, .caption")) item.setAttribute("role", "button");

  // The lineage whose caption has the focus, as the stops that the arrow keys visit.
  let stops = [];
  for (const lane of svg.querySelectorAll(".lane[data-chain]")) {
    const bars = [...lane.querySelectorAll(".bar")];
    const ids = new Set(bars.map((bar) => bar.dataset.id));
    const arriving = (id) => flows.filter(({ dataset }) => dataset.target === id);
    const leaving = (id) => flows.filter(({ dataset }) => dataset.source === id && !ids.has(dataset.target));
    const caption = find(".caption", lane);
    const own = [caption, ...bars.flatMap((bar) => [...arriving(bar.dataset.id), bar, ...leaving(bar.dataset.id)])];
    for (const stop of own) stop.setAttribute("tabindex", stop === caption ? 0 : -1);
    caption.addEventListener("focus", () => (stops = own));
    caption.addEventListener("mouseenter", () => highlight(svg, own));
    caption.addEventListener("mouseleave", () => highlight(svg, null));
  }
  svg.addEventListener("keydown", (event) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (step) stops[stops.indexOf(event.target) + step]?.focus();
    else if (event.key === "Enter" || event.key === " ") open(event.target);
    else return;
    event.preventDefault();
  });
}

function highlight(svg, items) {
  const ends = new Set(items?.flatMap(({ dataset }) => [dataset.source, dataset.target]));
  for (const item of svg.querySelectorAll(".flow, .bar, .caption")) {
    item.classList.toggle("faded", Boolean(items) && !items.includes(item) && !(item.dataset.id && ends.has(item.dataset.id)));
  }
}
