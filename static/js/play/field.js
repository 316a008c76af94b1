// On a phone the list of rivals is below the arena, so choosing one brings its fight into view.
export default function (field) {
  field.addEventListener("click", ({ target }) => {
    if (target.closest("[data-replay]")) field.querySelector(".player").scrollIntoView({ block: "nearest" });
  });
}
