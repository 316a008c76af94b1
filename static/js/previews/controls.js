// The tabs and inputs of a preview.
import { memoryOf } from "./memory.js";

// `record` gives the uid of the record that is being edited. `changed` is called with the name of an option.
export function createControls(root, record, changed) {
  const [place, tabs] = [root.querySelector("[data-controls]"), [...root.querySelectorAll("[data-view]")]];
  const memory = memoryOf(root.dataset.topic);
  const recalled = memory.recall(record());
  let view = (tabs.find((tab) => tab.dataset.view === recalled.view) ?? tabs[0]).dataset.view;
  const picked = new Set(memory.picked());
  const input = (name) => place.querySelector(`[data-option="${name}"]`);

  function values() {
    if (!place.childElementCount) return { ...recalled, view };
    const shown = [...place.querySelectorAll("[data-option]")].filter(
      (one) => one.matches("select") || !one.closest("[hidden]"),
    );
    return {
      view,
      ...Object.fromEntries(
        shown.map((one) => [one.dataset.option, one.type === "checkbox" ? one.checked : one.value]),
      ),
    };
  }

  function showView() {
    for (const tab of tabs) tab.ariaSelected = String(tab.dataset.view === view);
    for (const group of place.querySelectorAll("[data-views]"))
      group.hidden = !group.dataset.views.split(" ").includes(view);
    root.toggleAttribute("data-aiming", view === "aim");
  }

  function report(name) {
    place.querySelectorAll("[data-complaint]").forEach((complaint) => complaint.remove());
    picked.add(name);
    memory.keep(name, values());
    changed(name);
  }

  function open(wanted) {
    view = wanted;
    showView();
    report("view");
  }

  for (const tab of tabs) tab.addEventListener("click", () => open(tab.dataset.view));
  place.addEventListener("typed", (event) => {
    event.stopPropagation();
    if (event.target.dataset.option) report(event.target.dataset.option);
    else changed("find");
  });
  place.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && event.target.matches("input") && event.preventDefault(),
  );
  showView();

  return {
    values,
    input,
    open,
    // The options that leave to the server each build that the user has not picked.
    unpicked: () => Object.fromEntries(["a", "b"].filter((name) => !picked.has(name)).map((name) => [name, ""])),
    get view() {
      return view;
    },
    get search() {
      return place.querySelector("[data-find]")?.value ?? "";
    },
    get isDrawn() {
      return place.childElementCount > 0;
    },

    // Saving under a new id loads the page afresh, and it must come back to the same fight.
    carryOver: () => memory.carry(record(), values()),

    // Once they are drawn, only the lists and notices are replaced, so that nothing loses its focus or its typing.
    draw(fragment) {
      // With the last branch, the choice of another side goes too.
      if (!fragment.querySelector('[data-option="against"]')) input("against")?.closest(".picker").remove();
      if (this.isDrawn) place.querySelector("[data-notices]").replaceWith(fragment.querySelector("[data-notices]"));
      else place.append(fragment);
      for (const list of fragment.querySelectorAll(".picker select")) {
        const [own, chosen] = [input(list.dataset.option), list.value];
        // A colleague may have started the first branch since the lists were drawn.
        if (!own) continue;
        own.replaceChildren(...list.children);
        own.value = chosen;
        own.parentElement.querySelector(".map-thumbnail")?.replaceWith(list.nextElementSibling);
      }
      showView();
      memory.correct(
        values(),
        [...place.querySelectorAll("[data-complaint]")].map(({ dataset }) => dataset.complaint),
      );
    },
  };
}
