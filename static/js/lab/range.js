// Offers the fields of the chosen builds and maps, and a range that suits the chosen field.
const LINEUP = ["build", "opponents", "maps"];

export default function (host) {
  const form = host.closest("form");
  const { vary, low, high } = form.elements;

  function lockUnlessNumber() {
    low.disabled = high.disabled = !vary.selectedOptions[0].dataset.low;
  }

  form.addEventListener("change", ({ target }) => {
    if (LINEUP.includes(target.name)) host.dispatchEvent(new Event("lineup"));
    if (target !== vary) return;
    for (const end of [low, high]) end.value = vary.selectedOptions[0].dataset[end.name] ?? "";
    lockUnlessNumber();
  });
  lockUnlessNumber();
}
