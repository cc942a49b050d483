// Reads what the engine computed, and writes numbers and text into the page.

const byId = (id) => document.getElementById(id);

// Arrays are stored apart, deflated: the upper halves of doubles, one plane of bytes after another.
async function readContent() {
  const packed = Uint8Array.from(atob(byId("numbers").textContent), (c) => c.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const planes = new Uint8Array(await new Response(stream).arrayBuffer());
  const count = planes.length / 4;
  const doubles = new Float64Array(count),
    bytes = new Uint8Array(doubles.buffer);
  planes.forEach((byte, i) => (bytes[8 * (i % count) + 4 + Math.floor(i / count)] = byte));
  return JSON.parse(byId("content").textContent, (_, item) => {
    if (!item?.array) return item;
    const [start, size, origin] = item.array;
    return doubles.subarray(start, start + size).map((x) => origin + x);
  });
}

// Strings become text nodes, never markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter((child) => child));
  return node;
}

function significant(x, digits = 5) {
  if (x === null) return "";
  const size = Math.abs(x);
  if (size < 1e15 && (Number.isInteger(x) || size >= 10 ** (digits - 1))) return x.toFixed(0);
  return size < 1e-4 ? x.toExponential(digits - 1) : x.toPrecision(digits);
}

// With enough digits to reach its standard error.
function estimate(x, error) {
  const needed = error > 0 ? Math.ceil(Math.log10(Math.abs(x) / error)) + 1 : 0;
  return significant(x, Math.min(Math.max(needed, 5), 15));
}

const fixed = (x) => (x === null ? "" : x.toFixed(2));
const whole = (n) => n.toLocaleString("en");
