// Arithmetic on cells, and filters over them.
const NUMBER = String.raw`[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?`;
const OPERATION = new RegExp(`^([-+*/])=?(${NUMBER})(%|°)?$`);
const COMPARISON = new RegExp(`^(<=|>=|<|>|=|!=)?(${NUMBER})$`);
const SPAN = new RegExp(`^(${NUMBER})\\.\\.(${NUMBER})$`);
const PLAIN = new RegExp(`^(${NUMBER})°?$`);
const COULD_BE_THOUSANDS = /(^|[^\d.])[1-9]\d{0,2},\d{3}(?!\d)/;
const SIGNS = { "×": "*", x: "*", "÷": "/", "−": "-", "。": "." };

function tidy(text) {
  return text.normalize("NFKC").toLowerCase().replace(/\s/g, "").replace(/[×x÷−。]/g, (sign) => SIGNS[sign]);
}

function match(pattern, text) {
  const tidied = tidy(text);
  return COULD_BE_THOUSANDS.test(tidied) ? null : pattern.exec(tidied.replaceAll(",", "."));
}

export function numberIn(text) {
  const number = Number(text);
  return text && !Number.isNaN(number) ? number : Number(match(PLAIN, text)?.[1]);
}

// "×1.1", "+2" or "-10%" as a function, or null. In a cell a minus starts a negative number, unless = or % follows.
export function operationIn(text, { inCell }) {
  const [whole, sign, digits, unit] = match(OPERATION, text) ?? [];
  if (!whole || (inCell && sign === "-" && unit !== "%" && !whole.includes("="))) return null;
  const amount = digits / (unit === "%" ? 100 : 1);
  const term = (value) => (unit === "%" ? value * amount : amount);
  return {
    "+": (value) => value + term(value),
    "-": (value) => value - term(value),
    "*": (value) => value * amount,
    "/": (value) => value / amount,
  }[sign];
}

// Twelve digits keep what was meant, and drop the noise that makes 5.5 × 1.1 come to 6.050000000000001.
export function numberText(number, column) {
  const meant = Number(number.toPrecision(12));
  return `${column.whole ? Math.round(meant) : meant}${column.unit === "°" ? "°" : ""}`;
}

export function cellFilter(text, column) {
  const span = column.numeric && match(SPAN, text);
  if (span) return (cell) => numberIn(cell) >= Number(span[1]) && numberIn(cell) <= Number(span[2]);
  const comparison = column.numeric && match(COMPARISON, text);
  if (comparison) {
    const [, sign = "=", limit] = comparison;
    const orders = { "<": [-1], "<=": [-1, 0], "=": [0], "!=": [-1, 1], ">=": [0, 1], ">": [1] }[sign];
    return (cell) => orders.includes(Math.sign(numberIn(cell) - limit));
  }
  const wanted = text.normalize("NFKC").toLowerCase().trim();
  return (cell) => cell.normalize("NFKC").toLowerCase().includes(wanted);
}
