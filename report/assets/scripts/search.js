// Search by user or term, and the page of one user.

const FOUND = 25;

const plainly = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function search(query) {
  const wanted = plainly(query.trim());
  const has = (text) => plainly(text ?? "").includes(wanted);
  const uses = (group) => {
    const inside = data.containers[group.id];
    const counts = [...(inside?.hashtags ?? []), ...(inside?.domains ?? [])].map(([item]) => item);
    return group.id === wanted || [group.name, ...group.terms, ...group.bigrams, ...(group.hashtags ?? []), ...counts].some(has);
  };
  const exact = (person) => plainly(person.label).replace("@", "") === wanted.replace("@", "");
  const users = [...people.values()].filter((person) => has(person.label) || has(person.name));
  users.sort((a, b) => exact(b) - exact(a));
  const found = (title, matches, row) => matches.length > 0 && part(
    matches.length > FOUND ? `${title} (${FOUND} of ${number(matches.length)})` : title, rows(matches.slice(0, FOUND).map(row)));
  openPanel(() => {
    const results = [
      found("Users", users, (person) => [
        [action(person.label, () => openPerson(person.label)), person.name && ` ${person.name}`],
        counted(person.stays.length, "community", "communities")]),
      found("Lineages", chains.filter(uses), (chain) => [groupLink(chain), `rank ${chain.rank}`]),
      found("Communities", communities.filter(uses).sort((a, b) => b.size - a.size), (community) =>
        [groupLink(community), `${whenOf(community)} · ${counted(community.size, "member")}`]),
    ];
    return [`Search: ${query}`, results.some(Boolean) ? results : el("p", {}, "Nothing on this page matches."), searchScope()];
  });
}

function searchScope() {
  const all = sum(slots.map((slot) => slot.communities));
  const groups = communities.length < all ? `${number(communities.length)} of the ${number(all)}` : "all";
  const users = people.size < data.people.total ? `their ${number(people.size)} most central members` : "their members";
  return note(`The search covers the top terms of ${groups} communities, and ${users}.`);
}

function openPerson(label) {
  const person = people.get(label) ?? { stays: [] };
  openPanel(() => {
    const stays = staysOf(person);
    const wrote = stays.filter((stay) => stay.role === "author").length;
    return [
      person.name ? `${label} (${person.name})` : label,
      stays.length > 0 && keyFigures([[wrote, "communities as an author"], [stays.length - wrote, "only addressed"]]),
      data.topics && userTopics(label),
      part("Communities", stays.length > 0 && [
        rows(stays.map(({ community, role }) =>
          [el("span", { class: `user ${role}` }, action(community.name, () => openGroup(community.id))), whenOf(community)])),
        roleKey(),
      ]),
    ];
  });
}
