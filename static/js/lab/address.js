// Keeps what is chosen in the page's address and in the tabs' links, so that Back, a reload and a tab all retain it.
export default function (host) {
  const shared = host.dataset.shared.split(" ");

  function remember() {
    const form = host.querySelector("form");
    const query = new URLSearchParams(location.search);
    for (const { name } of form.elements) query.delete(name);
    for (const [name, value] of new FormData(form)) if (value) query.append(name, value);
    history.replaceState(history.state, "", `?${query}`);
    const handedOn = new URLSearchParams([...query].filter(([name]) => shared.includes(name)));
    for (const tab of host.querySelectorAll(".tabs a")) tab.search = tab.ariaCurrent ? query : handedOn;
  }

  for (const name of ["change", "submit", "htmx:afterSettle"]) host.addEventListener(name, remember);
}
