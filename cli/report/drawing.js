// A protein's neighbourhood: the protein in the middle, and its partners round it, clockwise by rank.

const VIRIDIS = ["#fde725", "#addc30", "#5ec962", "#28ae80", "#21918c", "#2c728e", "#3b528b", "#472d7b", "#440154"];

class Neighbourhood {
  constructor(data, onChoose) {
    this.data = data;
    // Each interaction is stored once, under its better-ranked end, as a step from the one before.
    this.partners = data.id.map(() => []);
    data.steps.forEach((steps, p) => {
      let q = p;
      for (const step of steps) {
        q += step;
        this.partners[p].push(q);
        this.partners[q].push(p);
      }
    });
    // Equal scores get one colour, whatever their ranks.
    this.place = [];
    data.score.forEach((score, p) => this.place.push(p && score === data.score[p - 1] ? this.place[p - 1] : p));

    byId("ramp").style.background = `linear-gradient(to right, ${VIRIDIS})`;
    this.graph = cytoscape({
      container: byId("drawing"),
      minZoom: 0.3,
      maxZoom: 4,
      autounselectify: true,
      boxSelectionEnabled: false,
      style: [
        {
          selector: "node",
          style: {
            label: "data(name)", shape: "data(shape)", width: "data(size)", height: "data(size)",
            "background-color": "data(colour)", "border-width": 1, "border-color": "#1b2733",
            color: "#1b2733", "font-size": 11, "text-valign": "center", "text-wrap": "ellipsis", "text-max-width": 80,
          },
        },
        { selector: "edge", style: { width: 1, "line-color": "#aab6c1", opacity: 0.4 } },
        { selector: "edge[?direct]", style: { width: 1.3, "line-color": "#66788a", opacity: 0.6 } },
        { selector: "edge.lit", style: { width: 2, "line-color": "#b84f00", opacity: 1, "z-index": 1 } },
      ],
    });
    this.graph.on("tap", "node", (event) => onChoose(Number(event.target.id())));
    this.graph.on("mouseover mouseout", "node", ({ type, target }) => {
      const p = Number(target.id());
      target.connectedEdges().toggleClass("lit", type === "mouseover");
      byId("drawing").title = type === "mouseover" ? `${data.id[p]}: rank ${count(p + 1)}, score ${formatScore(data.score[p])}` : "";
    });
  }

  colour(p) {
    if (this.data.score[p] === null) return "#ffffff";
    // The root spends more of the colours on the top of the ranking, which is what gets read.
    const share = Math.sqrt((this.place[p] + 0.5) / this.place.length);
    return VIRIDIS[Math.floor((1 - share) * VIRIDIS.length)];
  }

  node(p, size, position) {
    const { id, symbol, essential } = this.data;
    const shape = { true: "diamond", false: "rectangle", null: "ellipse" }[essential[p]];
    const scale = { diamond: 1.3, rectangle: 0.88, ellipse: 1 }[shape];
    const data = { id: String(p), name: symbol[p] ?? id[p], shape, size: size * scale, colour: this.colour(p) };
    return this.graph.add({ data, position });
  }

  show(centre) {
    const { graph } = this;
    const ring = this.partners[centre].slice(0, this.data.drawn);
    const radius = Math.max(105, 3.9 * ring.length);
    graph.elements().remove();
    this.node(centre, 28, { x: 0, y: 0 }).style({
      "font-size": 13, "font-weight": "bold", "text-valign": "bottom", "text-margin-y": 3,
      "text-outline-color": "#fff", "text-outline-width": 3,
    });
    ring.forEach((p, index) => {
      const angle = (2 * Math.PI * (index + 0.5)) / ring.length - Math.PI / 2;
      const node = this.node(p, 16, { x: radius * Math.cos(angle), y: radius * Math.sin(angle) });
      // Names point outwards, so that they cannot overlap, and are never upside down.
      const reach = 12 + node.boundingBox({ includeNodes: false }).w / 2;
      node.style({
        "text-rotation": Math.cos(angle) < 0 ? angle - Math.PI : angle,
        "text-margin-x": reach * Math.cos(angle),
        "text-margin-y": reach * Math.sin(angle),
      });
    });
    const inRing = new Set(ring);
    const edge = (p, q) => ({ data: { id: `${p}-${q}`, source: String(p), target: String(q), direct: p === centre } });
    graph.add(ring.map((p) => edge(centre, p)));
    graph.add(ring.flatMap((p) => this.partners[p].filter((q) => q > p && inRing.has(q)).map((q) => edge(p, q))));
    graph.resize().fit(undefined, 4);
    if (graph.zoom() > 1.2) graph.zoom(1.2).center();
    return ring.length;
  }
}
