// The two charts. Each shows layers: {colour, fit}, with `parts` colours for a mixture.

const colourOf = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
const field = (name) => ({ field: name });

class Chart {
  constructor(id) {
    this.figure = Bokeh.Plotting.figure({
      sizing_mode: "stretch_both",
      tools: "pan,box_zoom,wheel_zoom,reset,save",
      toolbar_location: "right",
      outline_line_color: null,
      x_range: new Bokeh.Range1d(),
      y_range: new Bokeh.Range1d(),
    });
    this.figure.toolbar.logo = null;
    this.figure.toolbar.active_drag = this.figure.toolbar.tools[1];
    this.figure.grid.grid_line_color = "#eef1f4";
    Object.assign(this.figure.axis, {
      axis_line_color: colourOf("bars"),
      major_tick_line_color: colourOf("bars"),
      minor_tick_line_color: null,
      formatter: new Bokeh.PrintfTickFormatter({ format: "%.14g" }),
      major_label_policy: new Bokeh.NoOverlap({ min_distance: 8 }),
      major_label_text_font_size: "12px",
      axis_label_text_font_style: "normal",
      axis_label_text_color: colourOf("quiet"),
    });
    this.host = byId(id);
  }

  // Adds a glyph whose properties are the columns of that name, and gives their source.
  add(glyph, columns, style) {
    const source = new Bokeh.ColumnDataSource({
      data: Object.fromEntries(columns.map((c) => [c, []])),
    });
    this.figure[glyph]({
      ...Object.fromEntries(columns.map((c) => [c, field(c)])),
      ...style,
      source,
    });
    return source;
  }

  // Bokeh would read a bare string between dollar signs as TeX.
  label(x, y) {
    this.figure.xaxis.axis_label = new Bokeh.PlainText({ text: x });
    this.figure.yaxis.axis_label = new Bokeh.PlainText({ text: y });
    this.host.ariaLabel = `${y} against ${x}`;
  }

  // A range that has not changed keeps the user's zoom.
  frame(x, y) {
    for (const [range, [start, end]] of [
      [this.figure.x_range, x],
      [this.figure.y_range, y],
    ]) {
      if (range.reset_start === start && range.reset_end === end) continue;
      range.setv({ start, end, reset_start: start, reset_end: end });
    }
  }

  show() {
    return Bokeh.Plotting.show(this.figure, this.host);
  }
}

function padded(...arrays) {
  const values = arrays.flatMap((array) => [...array]).filter(Number.isFinite);
  const low = Math.min(...values),
    high = Math.max(...values);
  const margin = 0.03 * (high - low || Math.abs(high) || 1);
  return [low - margin, high + margin];
}

class HistogramChart extends Chart {
  constructor(content, name) {
    super("histogram");
    this.counts = content.counts;
    this.bars = this.add("quad", ["left", "right", "top"], {
      bottom: 0,
      fill_color: colourOf("bars"),
      line_color: "white",
      line_width: 0.6,
    });
    const lines = ["xs", "ys", "line_color"];
    this.parts = this.add("multi_line", lines, { line_width: 1.6, line_dash: "dashed" });
    this.totals = this.add("multi_line", lines, { line_width: 2.5 });
    this.dots = this.add("scatter", ["x", "y", "fill_color"], { size: 7, line_color: "white" });
    this.label(name, content.counts ? "Probability" : "Density");
  }

  draw({ edges, heights }, layers) {
    this.bars.data = { left: edges.slice(0, -1), right: edges.slice(1), top: heights };
    const lines = (curves) => ({
      xs: curves.map((c) => c.x),
      ys: curves.map((c) => c.y),
      line_color: curves.map((c) => colourOf(c.colour)),
    });
    const totals = layers.map(({ fit, colour }) => ({ ...fit.total, colour }));
    this.totals.data = lines(totals);
    this.parts.data = lines(
      layers.flatMap(({ fit, parts }) =>
        parts.map(({ colour }, k) => ({ ...fit.parts[k], colour })),
      ),
    );
    const dotted = this.counts ? totals.filter((curve) => curve.x.length <= 80) : [];
    this.dots.data = {
      x: dotted.flatMap((c) => [...c.x]),
      y: dotted.flatMap((c) => [...c.y]),
      fill_color: dotted.flatMap((c) => Array(c.x.length).fill(colourOf(c.colour))),
    };
    // A pole or a spike may run off the top, so that the bars stay readable.
    const bar = Math.max(...heights),
      curve = Math.max(0, ...totals.flatMap((c) => [...c.y]).filter(Number.isFinite));
    this.frame(padded(edges), [0, 1.06 * Math.max(bar, Math.min(curve, 2 * bar))]);
  }
}

class QuantileChart extends Chart {
  constructor(content, name) {
    super("quantiles");
    this.sorted = content.sorted;
    this.name = name;
    this.bands = this.add("patches", ["xs", "ys", "fill_color"], {
      fill_alpha: 0.13,
      line_color: null,
    });
    this.diagonal = this.add("line", ["x", "y"], { line_color: colourOf("quiet") });
    this.points = this.add("scatter", ["x", "y", "fill_color"], {
      size: 5,
      fill_alpha: 0.75,
      line_color: null,
    });
  }

  draw(layers) {
    const { ranks, values } = this.sorted;
    if (layers.length === 0) {
      this.bands.clear();
      this.diagonal.clear();
      this.points.data = {
        x: ranks,
        y: values,
        fill_color: Array(ranks.length).fill(colourOf("ink")),
      };
      this.label("Rank", this.name);
      return this.frame(padded(ranks), padded(values));
    }
    const joined = (part) => layers.flatMap((layer) => [...part(layer)]);
    this.bands.data = {
      xs: layers.map(({ fit }) => [...fit.band.x, ...fit.band.x.toReversed()]),
      ys: layers.map(({ fit }) => [...fit.band.lower, ...fit.band.upper.toReversed()]),
      fill_color: layers.map(({ colour }) => colourOf(colour)),
    };
    this.points.data = {
      x: joined(({ fit }) => fit.quantiles),
      y: joined(() => values),
      fill_color: joined(({ colour }) => Array(values.length).fill(colourOf(colour))),
    };
    const range = padded(values, this.points.data.x);
    this.diagonal.data = { x: range, y: range };
    this.label("Fitted quantile", this.name);
    this.frame(range, padded(values));
  }
}
