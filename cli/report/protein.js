// The panel of the chosen protein, and the start of the page.

function evidenceRows({ percentiles, words, effects }, p) {
  const items = words
    .map((text, column) => ({ text, column, effect: effects[column][p] }))
    .filter(({ effect }) => effect !== null);
  items.sort((a, b) => b.effect - a.effect);
  const largest = percentiles ? 50 : Math.max(...items.map(({ effect }) => Math.abs(effect))) || 1;
  return items.flatMap(({ text, column, effect }) => {
    const width = (50 * Math.abs(effect)) / largest;
    const bar = element("span", { className: effect < 0 ? "down" : "" });
    Object.assign(bar.style, { width: `${width}%`, left: `${effect < 0 ? 50 - width : 50}%` });
    const sign = effect < 0 ? "\u2212" : "+";
    const figure = percentiles ? percentiles[column][p].toFixed(1) : sign + Math.abs(effect).toFixed(2);
    return [
      element("span", {}, text),
      element("span", { className: "track" }, bar),
      element("span", { className: "number" }, figure),
    ];
  });
}

function describePartners(data, p, drawn) {
  const degree = data.degree[p];
  if (degree === 0) return "It has no interactions.";
  const known = data.essential.includes(true) ? `, ${count(data.essential_partners[p])} known to be essential` : "";
  const trimmed = drawn < degree ? ` The ${drawn} best ranked are drawn.` : "";
  return `${count(degree)} ${degree === 1 ? "partner" : "partners"}${known}.${trimmed}`;
}

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

unpack(byId("data").textContent).then((data) => {
  const groupsOf = data.id.map(() => []);
  for (const group of data.groups) for (const p of group.members) groupsOf[p].push(group);

  byId("ranking").hidden = false;
  byId("still").remove();
  const table = new RankingTable(data, (p) => {
    choose(p);
    // On a narrow screen the panel lies below the table.
    if (byId("protein").getBoundingClientRect().top > innerHeight - 100) byId("protein").scrollIntoView();
  });
  const neighbourhood = new Neighbourhood(data, choose);

  function groupButton(group) {
    const text = `${group.name} (${count(group.members.length)})`;
    return element("button", { className: "tag", title: group.kind, onclick: () => table.showGroup(group) }, text);
  }

  function choose(p) {
    const [id, symbol] = [data.id[p], data.symbol[p]];
    table.mark(p);
    byId("name").replaceChildren(symbol ?? id, " ", element("small", {}, symbol === null || symbol === id ? "" : id));
    byId("description").textContent = data.description[p] ?? "";
    byId("standing").replaceChildren(
      element("b", {}, `Rank ${count(p + 1)}`),
      ` of ${count(data.id.length)} \u00b7 ${data.method} ${formatScore(data.score[p])} `,
      labelTag(data.essential[p]),
    );
    const evidence = data.score[p] === null ? [`${data.method} gives it no score.`] : evidenceRows(data.evidence, p);
    byId("evidence").replaceChildren(...evidence);
    byId("partners").textContent = describePartners(data, p, neighbourhood.show(p));
    byId("memberships").replaceChildren(...groupsOf[p].map(groupButton));
    byId("memberships").parentElement.hidden = groupsOf[p].length === 0;
  }

  for (const button of document.querySelectorAll("[data-group]")) {
    button.onclick = () => table.showGroup(data.groups[button.dataset.group]);
  }
  choose(0);
});
