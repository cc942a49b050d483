// The card that describes one fit, and the ranking of all.

const STATUS = { converged: "", boundary: "boundary" };
const OTHER = "the search found this maximum too, but scores another higher";
const SPURIOUS =
  "this maximum is spurious: a component rests on too few observations, or on a pole";

function table(headings, rows) {
  const row = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  return element(
    "table",
    {},
    element("thead", {}, row("th", headings)),
    element("tbody", {}, ...rows.map((cells) => row("td", cells))),
  );
}

const swatch = (colour, kind = "") => element("i", { className: `swatch ${kind} ${colour}` });

function fitCard({ title, colour, model, fit, problem }) {
  const card = element("article", {}, element("h2", {}, swatch(colour), title));
  if (!fit) {
    card.append(element("p", { className: "failed" }, problem));
    return card;
  }
  const parameters = Object.entries(fit.parameters).map(([name, x]) => {
    const error = fit.standard_errors?.[name] ?? null;
    return [name, estimate(x, error), error === 0 ? "held" : significant(error, 2)];
  });
  const measures = [
    ["Quantile RMSE", significant(fit.rmse, 4)],
    ["Log-likelihood", fixed(fit.log_likelihood)],
    ["AIC", fixed(fit.aic)],
    ["AICc", fixed(fit.aicc)],
    ["BIC", fixed(fit.bic)],
    ["Free parameters", String(model.n_free)],
  ];
  const headings = ["Parameter", "Estimate", fit.standard_errors ? "S.e." : ""];
  card.append(
    element(
      "div",
      { className: "tables" },
      table(headings, parameters),
      table(["Measure", "Value"], measures),
    ),
  );
  const note =
    fit === model.maxima[model.chosen] ? model.message : fit.admissible ? OTHER : SPURIOUS;
  if (note) card.append(element("p", { className: "note" }, `Note: ${note}.`));
  return card;
}

class RankingTable {
  // Each column has a heading, a value to sort by, and the way to show it.
  static COLUMNS = [
    ["Model", (model) => model.title, String],
    ["Free", (model) => model.n_free, String],
    ["Log-lik.", (model, fit) => fit?.log_likelihood, fixed],
    ["AIC", (model, fit) => fit?.aic, fixed],
    ["BIC", (model, fit) => fit?.bic, fixed],
    ["ΔBIC", (model) => model.delta, fixed],
    ["RMSE", (model, fit) => fit?.rmse, (x) => significant(x, 4)],
    ["Status", (model) => STATUS[model.status] ?? "failed", String],
  ];

  constructor(models, choose) {
    this.rows = models.map((model) => {
      const values = RankingTable.COLUMNS.map(
        ([, value]) => value(model, model.maxima[model.chosen]) ?? null,
      );
      const cells = RankingTable.COLUMNS.map(([, , show], j) =>
        element("td", { className: typeof values[j] === "string" ? "words" : "" }, show(values[j])),
      );
      if (model.maxima.length === 0) {
        const why = element(
          "td",
          { className: "words", colSpan: cells.length - 2 },
          `No fit: ${model.message}`,
        );
        cells.splice(2, Infinity, why);
      }
      const node = element("tr", { tabIndex: 0, title: model.message }, ...cells);
      node.onclick = () => choose(model);
      node.onkeydown = (event) => event.key === "Enter" && choose(model);
      return { model, values, node };
    });
    this.headings = RankingTable.COLUMNS.map(([heading], j) =>
      element(
        "th",
        {
          className: typeof this.rows[0].values[j] === "string" ? "words" : "",
          onclick: () => this.sort(j),
        },
        element("button", { type: "button" }, heading),
      ),
    );
    byId("ranking").tHead.rows[0].append(...this.headings);
    this.sort(RankingTable.COLUMNS.findIndex(([heading]) => heading === "BIC"));
  }

  // A second click reverses the order. Rows without a value stay last.
  sort(column) {
    const sign = this.headings[column].ariaSort === "ascending" ? -1 : 1;
    for (const heading of this.headings) heading.ariaSort = null;
    this.headings[column].ariaSort = sign > 0 ? "ascending" : "descending";
    const sorted = this.rows.toSorted(({ values: { [column]: a } }, { values: { [column]: b } }) =>
      a === null || b === null ? (a === null) - (b === null) : sign * ((a > b) - (a < b)),
    );
    byId("ranking").tBodies[0].replaceChildren(...sorted.map((row) => row.node));
    byId("ranking-box").scrollTop = 0;
  }

  // Scrolls only the table, so that the charts stay in view.
  mark(models) {
    for (const { model, node } of this.rows) node.ariaSelected = models.includes(model);
    const row = this.rows.find(({ model }) => model === models.at(-1))?.node,
      box = byId("ranking-box");
    if (!row) return;
    const top = row.getBoundingClientRect().top - box.getBoundingClientRect().top;
    if (top < 0 || top + row.offsetHeight > box.clientHeight)
      box.scrollTop += top - box.clientHeight / 2;
  }
}
