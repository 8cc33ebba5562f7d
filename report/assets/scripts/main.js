// One view shows at a time, named by the address's fragment. It is drawn when it is first needed.

const VIEWS = { heatmap: heatmapView, ranking: rankingView, activity: activityView, topics: topicsView, emotions: emotionsView };

function drawView(id) {
  fill(find(`#${id} .drawn`), VIEWS[id]());
}

function showView() {
  const sections = [...document.querySelectorAll("main > section")];
  const shown = sections.find((section) => `#${section.id}` === location.hash) ?? sections[0];
  for (const section of sections) section.hidden = section !== shown;
  find("nav [aria-current]")?.removeAttribute("aria-current");
  find(`nav a[href="#${shown.id}"]`).setAttribute("aria-current", "page");
  if (find(".drawn", shown)?.childElementCount === 0) drawView(shown.id);
  scrollTo(0, 0);
}

setUpAlluvial(find("#alluvial"));
setUpWeights(find("#weights"), () => {
  drawView("ranking");
  fill(find("#heatmap .drawn"));
});
find("#shade").addEventListener("change", () => drawView("heatmap"));
find("#search").addEventListener("submit", (event) => {
  event.preventDefault();
  search(find("#search input").value);
});
addEventListener("hashchange", showView);
showView();
