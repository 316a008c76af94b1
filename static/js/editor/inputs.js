// A field is every input that shares its name, and its value is the texts that they would send.
export function inputsOf(form, name) {
  return [...form.querySelectorAll(`[name="${name}"]`)];
}

export function textsOf(form) {
  const texts = {};
  for (const input of form.querySelectorAll("[name]:not([name^='_'])")) {
    texts[input.name] ??= [];
    if (input.type !== "checkbox" || input.checked) texts[input.name].push(input.value);
  }
  return texts;
}

export function same(texts, others) {
  return JSON.stringify(texts) === JSON.stringify(others);
}

export function fill(form, name, texts) {
  const remaining = [...texts];
  for (const input of inputsOf(form, name)) {
    if (input.type === "checkbox") {
      input.checked = remaining[0] === input.value;
      if (input.checked) remaining.shift();
      continue;
    }
    const text = remaining.shift() ?? "";
    if (input.options && ![...input.options].some(({ value }) => value === text)) input.add(new Option(text, text));
    input.value = text;
    input.dispatchEvent(new Event("refilled", { bubbles: true }));
  }
}

// For widgets that keep their value in a hidden input.
export function store(input, text) {
  input.value = text;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}
