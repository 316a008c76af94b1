// One hidden field lists the ticks of every page: the ticked records if it is named "only", or else the unticked ones.
export default function ticks(section) {
  const field = section.querySelector("#ticked");
  function note() {
    const keys = new Set(field.value.split(".").filter(Boolean));
    for (const box of section.querySelectorAll("[type=checkbox]:enabled")) {
      if (box.checked === (field.name === "only")) keys.add(box.value);
      else keys.delete(box.value);
    }
    const text = [...keys].sort().join(".");
    if (text === field.value) return;
    field.value = text;
    field.dispatchEvent(new Event("change"));
  }
  section.addEventListener("change", note);
  note(); // Back may have restored a box.
}
