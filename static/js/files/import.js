// The files stay here between the preview and the import, so the server keeps nothing that is pending.
import { element } from "../dom.js";
import { request } from "../http.js";
import { chosen, dropped } from "./picking.js";

export default function (form) {
  const review = form.querySelector("#review");
  const busy = form.querySelector(".busy");
  const zone = form.querySelector(".drop-zone");
  if (!zone) return;
  let files = [];

  function refuse(text) {
    files = [];
    review.replaceChildren(element("p", { class: "notice error", role: "alert" }, text));
  }

  async function send(apply, encoding) {
    const body = new FormData(form);
    if (apply) body.set("apply", "1");
    if (encoding) body.set("encoding", encoding);
    for (const { path, file } of files) {
      body.append("paths", path);
      body.append("files", file, path);
    }
    busy.hidden = false;
    form.inert = true;
    const response = await request(form.action, { body, once: apply });
    if (response) review.innerHTML = await response.text();
    busy.hidden = true;
    form.inert = false;
    if (review.querySelector("[data-imported]")) files = [];
    if (response) review.focus();
  }

  async function preview(picked) {
    if (!picked.length) return refuse(gettext("Nothing there can be imported."));
    if (picked.length > form.dataset.mostFiles) {
      return refuse(
        interpolate(gettext("At most %s files can be sent at once. Zip the folder and choose the zip."), [
          form.dataset.mostFiles,
        ]),
      );
    }
    if (picked.reduce((sum, { file }) => sum + file.size, 0) > form.dataset.mostBytes) {
      return refuse(interpolate(gettext("An import may be at most %s MiB."), [form.dataset.mostBytes / 2 ** 20]));
    }
    review.replaceChildren();
    try {
      // A copy, so that what gets applied is what was previewed even if the file is saved again meanwhile.
      files = await Promise.all(
        picked.map(async ({ path, file }) => ({ path, file: new Blob([await file.arrayBuffer()]) })),
      );
    } catch {
      return refuse(gettext("The browser could not read the files. Is another program using them?"));
    }
    await send(false);
  }

  form.addEventListener("change", async ({ target }) => {
    if (target.type === "file") {
      await preview(chosen(target));
      target.value = "";
    } else if (target.name === "kind" && files.length) {
      await send(false);
    }
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(true);
  });
  form.addEventListener("click", ({ target }) => {
    const { picks, keeps, reads, cancels } = target.closest("button")?.dataset ?? {};
    if (picks) document.getElementById(picks).click();
    if (reads) send(false, reads);
    if (keeps) for (const radio of review.querySelectorAll(`[type="radio"][value="${keeps}"]`)) radio.checked = true;
    if (cancels !== undefined) {
      files = [];
      review.replaceChildren();
      zone.querySelector("button").focus();
    }
  });

  // A drop anywhere on the page counts, since a near miss would make the browser open the file instead.
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  document.addEventListener("dragleave", () => zone.classList.remove("over"));
  document.addEventListener("drop", async (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    if (!form.inert && event.dataTransfer.files.length) await preview(await dropped(event.dataTransfer));
  });
}
