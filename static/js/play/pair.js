// Keeps the two builds ticked last, and offers to set them against each other.
export default function (form) {
  let ticked = [...form.querySelectorAll("input:checked")];
  // More were ticked before this started, and their changes are about to tell in which order.
  if (ticked.length > 2) ticked = [];
  const bar = form.querySelector(".pair-bar");
  bar.hidden = ticked.length !== 2;
  form.addEventListener("change", ({ target }) => {
    ticked = ticked.filter((box) => box !== target);
    if (target.checked) ticked.push(target);
    if (ticked.length > 2) ticked.shift().checked = false;
    bar.hidden = ticked.length !== 2;
  });
}
