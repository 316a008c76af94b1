// The tabs and inputs of a preview, and where their values are remembered.
const STORED = "preview";
const SHARED = ["b", "map"];

// The matchup page keeps everything in its address. Beside an editor, the tab, opponent and map that the user
// chose follow them from record to record.
function memoryOf(topic) {
  if (topic === "matchup") {
    return {
      recall: () => Object.fromEntries(new URLSearchParams(location.search)),
      keep: (_name, values) => history.replaceState(null, "", `?${new URLSearchParams(values)}`),
    };
  }
  const stored = () => JSON.parse(sessionStorage.getItem(STORED) ?? "{}");
  const keys = { view: `view ${topic}`, ...Object.fromEntries(SHARED.map((name) => [name, name])) };
  return {
    recall: () => Object.fromEntries(Object.entries(keys).map(([name, key]) => [name, stored()[key] ?? ""])),
    keep: (name, values) => name in keys && sessionStorage.setItem(STORED, JSON.stringify({ ...stored(), [keys[name]]: values[name] })),
  };
}

// `changed` is called with the name of the option that the user changed.
export function createControls(root, changed) {
  const [place, tabs] = [root.querySelector("[data-controls]"), [...root.querySelectorAll("[data-view]")]];
  const memory = memoryOf(root.dataset.topic);
  const recalled = memory.recall();
  let view = (tabs.find((tab) => tab.dataset.view === recalled.view) ?? tabs[0]).dataset.view;
  const input = (name) => place.querySelector(`[data-option="${name}"]`);

  function values() {
    if (!place.childElementCount) return { ...recalled, view };
    const shown = [...place.querySelectorAll("[data-option]")].filter((one) => one.matches("select") || !one.closest("[hidden]"));
    return { view, ...Object.fromEntries(shown.map((one) => [one.dataset.option, one.type === "checkbox" ? one.checked : one.value])) };
  }

  function showView() {
    for (const tab of tabs) tab.ariaSelected = String(tab.dataset.view === view);
    for (const group of place.querySelectorAll("[data-views]")) group.hidden = !group.dataset.views.split(" ").includes(view);
    root.toggleAttribute("data-aiming", view === "aim");
  }

  function report(name) {
    place.querySelectorAll("[data-complaint]").forEach((complaint) => complaint.remove());
    memory.keep(name, values());
    changed(name);
  }

  for (const tab of tabs) {
    tab.addEventListener("click", () => {
      view = tab.dataset.view;
      showView();
      report("view");
    });
  }
  place.addEventListener("typed", (event) => {
    event.stopPropagation();
    if (event.target.dataset.option) report(event.target.dataset.option);
    else changed("find");
  });
  place.addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches("input") && event.preventDefault());
  showView();

  return {
    values,
    input,
    get view() { return view; },
    get search() { return place.querySelector("[data-find]")?.value ?? ""; },
    get isDrawn() { return place.childElementCount > 0; },

    // Once they are drawn, only the lists are replaced, so that nothing loses its focus or its typing.
    draw(fragment) {
      if (!this.isDrawn) place.append(fragment);
      for (const list of fragment.querySelectorAll(".picker select")) {
        const [own, chosen] = [input(list.dataset.option), list.value];
        own.replaceChildren(...list.children);
        own.value = chosen;
      }
      showView();
    },
  };
}
