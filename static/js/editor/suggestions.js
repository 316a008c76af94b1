// Fills a datalist with the records that match whichever input uses it.
import { debounced } from "../dom.js";
import { request } from "../http.js";

export default function (list) {
  const suggest = debounced(async (text) => {
    const response = await request(`${list.dataset.url}?${new URLSearchParams({ q: text })}`);
    if (response) list.innerHTML = await response.text();
  }, 150);
  for (const name of ["typed", "focusin"]) {
    list.closest("form").addEventListener(name, ({ target }) => target.list === list && suggest(target.value));
  }
}
