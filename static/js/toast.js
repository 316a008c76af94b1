import { element } from "./dom.js";

export function fade(notice) {
  notice.addEventListener("click", () => notice.remove());
  setTimeout(() => notice.remove(), notice.classList.contains("error") ? 12000 : 5000);
}

export function toast(text, tone = "success") {
  const shelf = document.querySelector(".toasts");
  if (shelf.lastElementChild?.textContent === text) return;
  fade(shelf.appendChild(element("p", { class: `notice ${tone}` }, text)));
}
