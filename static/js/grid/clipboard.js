// Blocks of cells as spreadsheets put them on the clipboard.
const CELL = /(?:"((?:[^"]|"")*)"(?=\t|\n|$)|([^\t\n]*))(\t|\n|$)/gy;

export function readBlock(text) {
  const block = [[]];
  for (const [, quoted, bare, end] of text.replace(/\r\n?/g, "\n").replace(/\n$/, "").matchAll(CELL)) {
    block.at(-1).push((quoted?.replaceAll('""', '"') ?? bare).replace(/^'(?='*[-=+@])/, ""));
    if (end === "\n") block.push([]);
    if (!end) break;
  }
  return block;
}

// An apostrophe keeps text from running as a formula, and the HTML form keeps an id like 007 from becoming a number.
export function writeBlock(clipboard, block, columns) {
  const safe = block.map((cells) =>
    cells.map((text, place) => (columns[place].numeric ? text : text.replace(/^(?='*[-=+@])/, "'"))),
  );
  const quote = (text) => (/["\t\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const markup = (text, place) => {
    const escaped = text
      .replace(/[&<]/g, (sign) => `&#${sign.charCodeAt(0)};`)
      .replaceAll("\n", '<br style="mso-data-placement:same-cell">');
    return `<td${columns[place].numeric ? "" : ` style="mso-number-format:'\\@'" sdnum="1033;0;@"`}>${escaped}</td>`;
  };
  clipboard.setData("text/plain", safe.map((cells) => `${cells.map(quote).join("\t")}\n`).join(""));
  clipboard.setData(
    "text/html",
    `<table>${safe.map((cells) => `<tr>${cells.map(markup).join("")}</tr>`).join("")}</table>`,
  );
}
