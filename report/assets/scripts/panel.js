// The side panel. It keeps a trail, so that a reader can follow links in it and come back.

const panel = find("#panel");
let trail = [];

// `build` returns the title, and then the content.
function openPanel(build) {
  trail = panel.open ? [...trail, build] : [build];
  showPanel();
}

function showPanel() {
  const [title, ...content] = trail.at(-1)();
  const heading = el("h2", { id: "panel-title", tabindex: -1 }, title);
  fill(find("#panel-body"), heading, content);
  find("#panel-back").hidden = trail.length < 2;
  if (!panel.open) panel.showModal();
  panel.scrollTop = 0;
  heading.focus();
}

find("#panel-back").addEventListener("click", () => {
  trail.pop();
  showPanel();
});
find("#panel-close").addEventListener("click", () => panel.close());
panel.addEventListener("click", (event) => {
  if (event.target === panel && event.clientX < panel.getBoundingClientRect().left) panel.close();
});

function groupLink(group, label = group.name) {
  return el("span", { class: "group" }, swatch(colourOf(group)), action(label, () => openGroup(group.id)));
}

function userLink(label, role) {
  const name = people.has(label) ? action(label, () => openPerson(label)) : el("bdi", {}, label);
  return el("span", { class: `user ${role}`, title: role === "author" ? "Wrote" : "Was only addressed" }, name);
}

const roleKey = () => chips([el("span", { class: "user" }, "wrote"), el("span", { class: "user target" }, "was only addressed")], "bare");

function quotations(tweets = []) {
  return tweets.length > 0 && tweets.map(([user, at, text, count, address]) =>
    el("blockquote", {}, el("p", { dir: "auto" }, text),
      el("small", {}, el("bdi", {}, user), " · ", outsideLink(address, at), count > 1 && ` · ${number(count)} copies`)));
}
