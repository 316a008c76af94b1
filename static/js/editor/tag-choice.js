// A dropdown of tags whose last option stands for whatever is typed in the box below it.
export default function (root) {
  const [select, box] = ["select", "input"].map((tag) => root.querySelector(tag));
  const other = select.querySelector("[data-other]");
  const showBox = () => {
    box.hidden = !other.selected;
  };
  select.addEventListener("refilled", showBox);
  select.addEventListener("change", () => {
    showBox();
    box.focus();
  });
  box.addEventListener("typed", () => {
    other.value = box.value.trim();
    select.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
