// Enter in the search box must not start a long job. It leads to what was found instead.
export default function (host) {
  const search = host.querySelector("[type=search]");
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    host.querySelector("[type=checkbox]:not(:checked)")?.focus();
  });
  // A path that is left in the box counts as chosen, so unticking it has to take it out of there too.
  host.addEventListener("change", ({ target }) => {
    if (target.type === "checkbox" && search.value.includes(".")) search.value = "";
  });
}
