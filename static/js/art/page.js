// The art page: a card opens in the inspector, one file dropped on it takes its place, and any other drop is a batch.
import { element } from "../dom.js";
import { everyDropped } from "../files/picking.js";
import { request } from "../http.js";
import { toast } from "../toast.js";
import { acceptDrops, acceptPicks, fitSprite, proposeCut, upload } from "./intake.js";
import { showSprite } from "./motion.js";
import { uploadSound } from "./sound-field.js";

const USABLE = /\.(png|webp|jpe?g|gif|json|wav|mp3|flac|og[ga]|opus)$/i;

export default function (page) {
  const [review, inspector] = ["art-review", "art-inspector"].map((id) => document.getElementById(id));
  const inspect = (method, card, values) =>
    htmx.ajax(method, card.dataset.place, { source: inspector, target: inspector, values });

  let batch;

  function markInspected() {
    const url = inspector.querySelector("[data-inspects]")?.dataset.inspects;
    for (const card of page.querySelectorAll(".art-card")) card.ariaPressed = card.dataset.place === url;
  }

  async function dropOnCard(file, card) {
    const [isSound, mostBytes] = ["sound" in card.dataset, Number(page.dataset.mostImageBytes)];
    const answer = await (isSound ? uploadSound(file, mostBytes) : upload([file], mostBytes));
    if (!answer?.hash) return answer && toast(answer.detail, "error");
    let { hash } = answer;
    const values = {};
    const proposal = !isSound && (await proposeCut(hash, "round" in card.dataset));
    if (proposal) {
      await inspect("GET", card);
      values._uid = inspector.querySelector("[name=_uid]").value;
      hash = await fitSprite(inspector.querySelector(".sprite-field"), hash, proposal);
    }
    if (hash) inspect("POST", card, { ...values, [card.dataset.field]: hash });
  }

  function limitPassed(picked) {
    const { mostFiles, mostBytes } = page.dataset;
    if (picked.length > mostFiles)
      return interpolate(gettext("Upload at most %(count)s images at a time."), { count: mostFiles }, true);
    if (picked.reduce((sum, { file }) => sum + file.size, 0) <= mostBytes) return null;
    return interpolate(gettext("Upload at most %(size)s MiB at a time."), { size: mostBytes / 2 ** 20 }, true);
  }

  // A folder's other files may be huge, so only their names are sent, for the review to list.
  async function reviewBatch(files, hiddenFolders = []) {
    const isSent = ({ path }) => !path.includes("/") || USABLE.test(path);
    const picked = files.filter(isSent);
    const refusal = limitPassed(picked);
    if (refusal) return toast(refusal, "error");
    const body = new FormData();
    body.append(
      "unsent",
      [...hiddenFolders, ...files.filter((each) => !isSent(each)).map(({ path }) => path)].join("\n"),
    );
    for (const { path, file } of picked) {
      body.append("files", file);
      body.append("paths", path);
    }
    await sendBatch(body);
  }

  async function sendBatch(body) {
    batch = body;
    const waiting = element("p", { class: "notice", role: "status" }, gettext("Reading the images…"));
    review.prepend(waiting);
    const response = await request(page.dataset.reviewUrl, { body });
    waiting.remove();
    if (!response) return;
    htmx.swap(review, await response.text(), { swapStyle: "innerHTML" });
    review.querySelector("h2")?.focus();
    scrollTo(0, 0);
  }

  const zoneAt = ({ target, dataTransfer }) => (dataTransfer.items.length === 1 && target.closest(".art-card")) || page;
  acceptDrops(page, zoneAt, async (transfer, zone) => {
    const hiddenFolders = [];
    const enters = (steps) => {
      const isHidden = steps.at(-1).startsWith(".");
      if (isHidden) hiddenFolders.push(`${steps.join("/")}/`);
      return !isHidden;
    };
    const picked = await everyDropped(transfer, enters).catch(() => null);
    if (!picked) return toast(gettext("The browser could not read all that was dropped."), "error");
    const isOneImage = picked.length === 1 && !/\/|\.zip$/i.test(picked[0].path);
    return zone !== page && isOneImage ? dropOnCard(picked[0].file, zone) : reviewBatch(picked, hiddenFolders);
  });
  acceptPicks(document.getElementById("pick-batch"), document.getElementById("batch-files"), (files) =>
    reviewBatch(files.map((file) => ({ path: file.name, file }))),
  );

  page.addEventListener("click", ({ target }) => {
    const card = target.closest(".art-card");
    if (card) inspect("GET", card).then(() => inspector.scrollIntoView({ block: "nearest" }));
    if (target.closest("[data-cancels]")) review.replaceChildren();
    if (target.closest("[data-keeps-apart]")) {
      batch.set("apart", "1");
      sendBatch(batch);
    }
  });
  review.addEventListener("change", ({ target }) => {
    if (target.name === "digest") showSprite(target.closest(".upload").querySelector("img"), target.value);
  });
  // Enter finishes one row. Only the button applies the batch.
  review.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    event.target.closest("tr").nextElementSibling?.querySelector("[name=target]").focus();
  });
  page.addEventListener("htmx:afterSettle", markInspected);
  markInspected();
}
