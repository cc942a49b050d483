// Turns the state of the controls into what the charts and tables show.

const content = await readContent();
const [bins, first, second, mixture, zeros, maximum] = [
  "bins",
  "density-1",
  "density-2",
  "mixture",
  "zeros",
  "maximum",
].map(byId);
const name = byId("name").textContent;
const histogram = new HistogramChart(content, name),
  quantiles = new QuantileChart(content, name);
const ranking = new RankingTable(content.models, choose);
let larger = null; // a mixture chosen in the ranking that two menus cannot describe
let stepped = null; // the model whose maxima are on the slider

function find(families, zeroInflated = zeros.checked) {
  const key = (names) => names.toSorted().join();
  return content.models.find(
    (model) => model.zero_inflated === zeroInflated && key(model.families) === key(families),
  );
}

function whyNot(families) {
  const refused = families
    .map((family) => find([family], false))
    .find((model) => model?.status === "invalid_data");
  if (refused) return `Not fitted: ${refused.message}.`;
  return "Not fitted: this model was not among the candidates. To have a family alone and in every pair, name it in families.";
}

// A mixture's components keep the colours of their menus, whichever way round the engine has them.
function partsOf(model) {
  if (model.families.length < 2) return [];
  const colours =
    model.families[0] === first.value || larger ? ["first", "second"] : ["second", "first"];
  return model.families.map((family, k) => ({ family, colour: colours[k] ?? "quiet" }));
}

function layer(families, colour) {
  const model = larger ?? find(families);
  if (!model) return { title: families.join(" + "), colour, problem: whyNot(families) };
  const problem = `No fit: ${model.message}.`;
  return {
    title: model.title,
    colour,
    model,
    fit: model.maxima[model.chosen],
    parts: partsOf(model),
    problem,
  };
}

function chosenLayers() {
  if (larger || (mixture.checked && first.value && second.value))
    return [layer([first.value, second.value], "mixture")];
  const menus = [
    [first.value, "first"],
    [second.value, "second"],
  ];
  return menus.filter(([family]) => family).map(([family, colour]) => layer([family], colour));
}

function stepThroughMaxima(shown) {
  const model = shown?.colour === "mixture" && shown.fit ? shown.model : null;
  if (model !== stepped) {
    maximum.max = model ? model.maxima.length - 1 : 0;
    maximum.value = model?.chosen ?? 0;
    stepped = model;
  }
  maximum.disabled = maximum.max === "0";
  byId("maximum-text").value = "of a mixture";
  if (!model) return;
  const at = maximum.valueAsNumber;
  shown.fit = model.maxima[at];
  const verdict = at === model.chosen ? ", chosen" : shown.fit.admissible ? "" : ", spurious";
  byId("maximum-text").value =
    `${at + 1} of ${model.maxima.length}: weight_1 = ${shown.fit.parameters.weight_1.toFixed(2)}${verdict}`;
}

function invitation() {
  if (content.models[0].maxima.length === 0)
    return fitCard({
      title: "No model could be fitted",
      colour: "quiet",
      problem: `For ${content.models[0].title}: ${content.models[0].message}.`,
    });
  const best = element(
    "button",
    { id: "best", onclick: () => choose(content.models[0]) },
    `Show the best: ${content.models[0].title}`,
  );
  const steps =
    "Choose a density to draw it over the histogram, and a second to compare with it. Tick the box to fit the two as a mixture.";
  return element(
    "article",
    {},
    element("h2", {}, "No fit is shown yet"),
    element("p", {}, steps),
    best,
  );
}

function leftOut({ outside }) {
  const percent = (share) => `${significant(100 * share, 2)}%`;
  const atoms = content.atoms.map(
    ({ value, share }) => `${percent(share)} equal ${significant(value)}, not drawn`,
  );
  return outside > 0 ? [...atoms, `${percent(outside)} beyond the bars`] : atoms;
}

function update() {
  const layers = chosenLayers();
  stepThroughMaxima(layers[0]);
  const drawn = layers.filter(({ fit }) => fit),
    bars = content.histograms[bins.valueAsNumber];
  histogram.draw(bars, drawn);
  quantiles.draw(drawn);

  const key = (colour, words, kind) => element("span", {}, swatch(colour, kind), words);
  byId("bin-count").value = bars.heights.length;
  byId("histogram-key").replaceChildren(
    ...drawn.flatMap(({ colour, title, parts }) => [
      key(colour, parts.length ? "Mixture" : title),
      ...parts.map((part, k) => key(part.colour, `${k + 1}: ${part.family}`, "part")),
    ]),
    ...leftOut(bars).map((words) => element("span", {}, words)),
  );
  byId("quantiles-title").textContent = drawn.length ? "Q-Q plot with 95% band" : "Sorted data";
  byId("quantiles-key").replaceChildren(
    ...drawn.map(({ colour, fit }) =>
      key(colour, `RMSE ${significant(fit.rmse, 4) || "undefined"}`),
    ),
  );
  const waiting = mixture.checked && !larger && !(first.value && second.value);
  byId("fits").replaceChildren(
    ...(layers.length ? layers.map(fitCard) : [invitation()]),
    ...(waiting ? [element("p", { className: "wide" }, "A mixture needs both densities.")] : []),
  );
  ranking.mark(layers.map(({ model }) => model));
}

function choose(model) {
  larger = model.families.length > 2 ? model : null;
  [first.value, second.value = ""] = larger ? ["", ""] : model.families;
  mixture.checked = model.families.length > 1;
  zeros.checked = model.zero_inflated;
  stepped = null;
  update();
}

for (const menu of [first, second]) {
  menu.append(new Option("None", ""));
  for (const [title, families] of Object.entries(content.groups)) {
    const options = families.map(
      (family) =>
        new Option(
          find([family], false)?.status === "invalid_data"
            ? `${family} (not for these data)`
            : family,
          family,
        ),
    );
    menu.append(element("optgroup", { label: title }, ...options));
  }
}
bins.max = content.histograms.length - 1;
bins.value = content.usual_histogram;
byId("zeros-control").hidden = !content.models.some((model) => model.zero_inflated);
byId("sample").textContent = [
  `${whole(content.nobs)} observations`,
  content.n_missing && `${whole(content.n_missing)} missing left out`,
  content.merged_rows && `fitted as ${whole(content.merged_rows)} weighted groups`,
]
  .filter((words) => words)
  .join(" · ");
byId("controls").oninput = ({ target }) => {
  if (target !== bins && target !== maximum) larger = null;
  update();
};
update();
await Promise.all([histogram.show(), quantiles.show()]);
document.body.dataset.ready = "";
