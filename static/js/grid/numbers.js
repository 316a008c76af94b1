// Arithmetic on cells, and filters over them. The server reads what people write, by the rules of forms and imports.
import { request } from "../http.js";

const OPERATION = /^([-+*/])(=?)\s*([-+]?[.,。]?\d.*?)\s*(%|°)?$/;
const COMPARISON = /^(<=|>=|<|>|=|!=)?\s*(.+?)°?$/;
const SIGNS = { "×": "*", x: "*", X: "*", "÷": "/", "−": "-" };
const ORDERS = { "<": [-1], "<=": [-1, 0], "=": [0], "!=": [-1, 1], ">=": [0, 1], ">": [1] };

const narrow = (text) => text.replace(/[！-～]/g, (sign) => sign.normalize("NFKC")).trim();

// `cells` are [row, column, text]. Resolves to null where the server could not be asked.
export async function readNumbers(url, { cells = [], operands = [], pasted = false }) {
  const columns = {};
  for (const [, { name, numeric }, text] of cells) if (numeric) (columns[name] ??= new Set()).add(text);
  const texts = Object.entries(columns).map(([name, distinct]) => [name, [...distinct]]);
  const answer =
    texts.length || operands.length
      ? await (await request(url, { json: { columns: Object.fromEntries(texts), operands, pasted } }))?.json()
      : { columns };
  if (!answer) return null;
  const tidy = new Map(Object.entries(answer.columns).map(([name, pairs]) => [name, new Map(pairs)]));
  return { ...answer, tidied: (column, text) => tidy.get(column.name)?.get(text) ?? text };
}

// Only for text as the server writes it.
export function shownNumber(text) {
  return text ? Number(text.replace(/°$/, "")) : NaN;
}

// Splits "×1.1", "+2" or "-10%", or gives null. In a cell a minus starts a negative number, unless = or % follows.
export function operationIn(text, { inCell }) {
  const [, sign, equals, operand, unit] =
    OPERATION.exec(narrow(text).replace(/^./, (first) => SIGNS[first] ?? first)) ?? [];
  if (!sign || (inCell && sign === "-" && unit !== "%" && !equals)) return null;
  function apply(value, number) {
    const amount = unit === "%" ? number / 100 : number;
    const term = unit === "%" ? value * amount : amount;
    return { "+": value + term, "-": value - term, "*": value * amount, "/": value / amount }[sign];
  }
  return { operand, apply };
}

// Twelve digits keep what was meant, and drop the noise that makes 5.5 × 1.1 come to 6.050000000000001.
export function numberText(number, column) {
  const meant = Number(number.toPrecision(12));
  return `${column.whole ? Math.round(meant) : meant}${column.unit === "°" ? "°" : ""}`;
}

export async function cellFilter(url, text, column) {
  const bounds = column.numeric && text.trim() ? boundsIn(narrow(text)) : [];
  const read = await readNumbers(url, { operands: bounds.map(([, limit]) => limit) });
  if (read?.operands?.length) {
    return (cell) =>
      bounds.every(([sign], place) => ORDERS[sign].includes(Math.sign(shownNumber(cell) - read.operands[place])));
  }
  const wanted = text.normalize("NFKC").toLowerCase().trim();
  return (cell) => cell.normalize("NFKC").toLowerCase().includes(wanted);
}

function boundsIn(text) {
  const ends = text.split("..");
  if (ends.length === 2)
    return [
      [">=", ends[0]],
      ["<=", ends[1]],
    ];
  const [, sign = "=", limit] = COMPARISON.exec(text);
  return [[sign, limit]];
}
