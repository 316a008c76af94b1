// Keeps the two builds ticked last, and offers to set them against each other.
export default function (form) {
  const ticked = [...form.querySelectorAll("input:checked")];
  const bar = form.querySelector(".pair-bar");
  bar.hidden = ticked.length !== 2;
  form.addEventListener("change", ({ target }) => {
    if (target.checked) ticked.push(target);
    else ticked.splice(ticked.indexOf(target), 1);
    if (ticked.length > 2) ticked.shift().checked = false;
    bar.hidden = ticked.length !== 2;
  });
}
