// The ranking: searched and sorted in memory, and shown one page at a time so that its size does not matter.
// A protein is its position in the ranking. Text reaches the page only through `append`, never as markup.

const PAGE_SIZE = 25;
const byId = (id) => document.getElementById(id);
const count = (number) => number.toLocaleString("en-GB");

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function formatScore(value) {
  if (value === null) return "none";
  if (Number.isInteger(value) && Math.abs(value) < 1e9) return String(value);
  return value.toPrecision(4);
}

function labelTag(essential) {
  if (essential === null) return "";
  const className = essential ? "tag essential" : "tag";
  return element("span", { className }, essential ? "essential" : "non-essential");
}

class RankingTable {
  constructor(data, onChoose) {
    Object.assign(this, { data, onChoose, column: "rank", ascending: true, group: null, chosen: null });
    this.names = data.id.map((id, p) => [id, data.symbol[p] ?? "", ...data.aliases[p]].map((name) => name.toLowerCase()));
    this.text = this.names.map((names, p) => `${names.join("\n")}\n${(data.description[p] ?? "").toLowerCase()}`);
    this.order = data.id.map((_, p) => p);

    byId("search").oninput = byId("label").onchange = () => this.filter();
    byId("search").onkeydown = (event) => event.key === "Enter" && this.shown.length && onChoose(this.shown[0]);
    byId("group").onclick = () => this.showGroup(null);
    byId("previous").onclick = () => this.turnTo(this.page - 1);
    byId("next").onclick = () => this.turnTo(this.page + 1);
    this.headings = [...document.querySelectorAll("#proteins th")];
    for (const heading of this.headings) heading.onclick = () => this.sortBy(heading);
    this.filter();
  }

  sortBy(heading) {
    const { data } = this;
    const { column, first } = heading.dataset;
    this.ascending = column === this.column ? !this.ascending : first !== "descending";
    this.column = column;
    for (const other of this.headings) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", this.ascending ? "ascending" : "descending");

    const values = data[column] ?? data.id.map((id, p) => (column === "name" ? (data.symbol[p] ?? id) : p));
    const alphabetical = new Intl.Collator("en", { numeric: true }).compare;
    const compare = (a, b) => (typeof a === "string" ? alphabetical(a, b) : a - b);
    const sign = this.ascending ? 1 : -1;
    // Blanks come last in both directions, and ties keep their rank.
    this.order.sort((p, q) => {
      const [a, b] = [values[p], values[q]];
      return (a === null || b === null ? (a === null) - (b === null) : sign * compare(a, b)) || p - q;
    });
    this.filter();
  }

  showGroup(group) {
    this.group = group && new Set(group.members);
    byId("group").hidden = !group;
    if (group) {
      byId("group").textContent = `In ${group.name} \u00d7`;
      byId("search").value = byId("label").value = "";
      byId("ranking").scrollIntoView();
    }
    this.filter();
  }

  filter() {
    const query = byId("search").value.trim().toLowerCase();
    const words = query.split(/\s+/);
    const label = byId("label").value;
    this.shown = this.order.filter(
      (p) =>
        (!this.group || this.group.has(p)) &&
        (!label || String(this.data.essential[p]) === label) &&
        words.every((word) => this.text[p].includes(word)),
    );
    if (query) {
      // RPL3 comes before RPL30 to RPL39, and an id or a symbol before an alias.
      const place = (p) => this.names[p].indexOf(query);
      const closeness = (p) => (place(p) < 0 ? 2 : place(p) > 1 ? 1 : 0);
      this.shown = [0, 1, 2].flatMap((level) => this.shown.filter((p) => closeness(p) === level));
    }
    this.turnTo(0);
  }

  turnTo(page) {
    const [start, total] = [page * PAGE_SIZE, this.shown.length];
    const proteins = this.shown.slice(start, start + PAGE_SIZE);
    this.page = page;
    this.rows = new Map(proteins.map((p) => [p, this.row(p)]));
    document.querySelector("#proteins tbody").replaceChildren(...this.rows.values());
    byId("position").textContent = total
      ? `${count(start + 1)}\u2013${count(start + proteins.length)} of ${count(total)}`
      : "No protein matches.";
    byId("previous").disabled = page === 0;
    byId("next").disabled = start + PAGE_SIZE >= total;
    this.mark(this.chosen);
  }

  mark(chosen) {
    this.chosen = chosen;
    for (const [p, row] of this.rows) row.classList.toggle("chosen", p === chosen);
  }

  row(p) {
    const { data } = this;
    const [id, symbol, description] = [data.id[p], data.symbol[p], data.description[p] ?? ""];
    const number = (text) => element("td", { className: "number" }, text);
    const name = element("button", { className: "plain" }, element("b", {}, symbol ?? id));
    if (symbol !== null && symbol !== id) name.append(" ", element("span", { className: "soft" }, id));
    const cells = {
      rank: number(count(p + 1)),
      name: element("td", { title: id }, name),
      description: element("td", { title: description }, description),
      score: number(formatScore(data.score[p])),
      essential: element("td", {}, labelTag(data.essential[p])),
      degree: number(count(data.degree[p])),
      degree_rank: number(count(data.degree_rank[p])),
    };
    const shown = this.headings.map((heading) => cells[heading.dataset.column]);
    return element("tr", { onclick: () => this.onChoose(p) }, ...shown);
  }
}
