// A sprite in a form: drop, pick or paste an image, and its hash goes into the hidden input.
import { debounced } from "../dom.js";
import { store } from "../editor/inputs.js";
import { everyDropped } from "../files/picking.js";
import { request } from "../http.js";
import { acceptDrops, acceptPicks, fitSprite, proposeCut, trim, upload } from "./intake.js";
import { showSprite } from "./motion.js";

const LITTER = /\/(thumbs\.db|desktop\.ini)$/i;
const isInSight = (steps) => !steps.at(-1).startsWith(".");

// A paste goes to the sprite that has the focus, or the pointer, or else to the first in sight.
function pasteTarget() {
  const shown = [...document.querySelectorAll(".sprite-field")].filter((field) => field.offsetParent);
  return (
    shown.find((field) => field.matches(":focus-within")) ?? shown.find((field) => field.matches(":hover")) ?? shown[0]
  );
}

export default function (root) {
  const [input, picker] = root.querySelectorAll("input");
  const [pick, fitter, trimmer, remover] = root.querySelectorAll("button");
  const [picture, problem] = [root.querySelector("img"), root.querySelector(".errorlist")];
  const listening = new AbortController();
  const isRound = "round" in root.dataset;
  let latest;

  function show() {
    if (input.value) showSprite(picture, input.value);
    else picture.src = root.dataset.drawn;
    picture.classList.toggle("pixelated", Boolean(input.value && input.form.querySelector("[name=pixel_art]:checked")));
    fitter.hidden = trimmer.hidden = remover.hidden = !input.value;
  }

  function complain(text = "") {
    problem.hidden = !text;
    problem.textContent = text;
  }

  // A picture cannot tell why it failed to load, so the server is asked.
  async function explainFailure() {
    const asked = latest;
    const response = input.value && (await fetch(picture.src).catch(() => null));
    const isCause = response?.status === 404 && response.headers.get("Content-Type").startsWith("text/plain");
    const cause = isCause && (await response.text());
    if (cause && latest === asked) complain(cause);
  }

  async function adopt(pending) {
    latest = pending;
    root.ariaBusy = "true";
    const answer = await pending;
    if (latest !== pending) return;
    root.ariaBusy = null;
    complain(answer?.detail);
    if (answer?.hash === undefined) return;
    store(input, answer.hash);
    input.dispatchEvent(new Event("chosen", { bubbles: true }));
    show();
  }

  const fitted = async (hash, proposal) => ({ hash: await fitSprite(root, hash, proposal) });

  // Where choosing would save at once, or the image looks like a sheet, the artist sees it first.
  async function received(files) {
    const answer = await upload(files, Number(root.dataset.mostBytes));
    if (!answer?.hash) return answer;
    const proposal = answer.frame_count === 1 && (await proposeCut(answer.hash, isRound));
    return proposal || input.form.elements._saves ? fitted(answer.hash, proposal || null) : answer;
  }

  const take = (files) => files.length && adopt(received([...files]));
  acceptDrops(
    root,
    () => root,
    async (transfer) => {
      const dropped = await everyDropped(transfer, isInSight);
      take(dropped.filter(({ path }) => isInSight(path.split("/")) && !LITTER.test(path)).map(({ file }) => file));
    },
  );
  acceptPicks(pick, picker, take);
  trimmer.addEventListener("click", () => adopt(trim(input.value, isRound)));
  fitter.addEventListener("click", () => root.ariaBusy || adopt(fitted(input.value)));
  remover.addEventListener("click", () => adopt({ hash: "" }).then(() => pick.focus()));
  input.addEventListener("refilled", show);
  picture.addEventListener("error", explainFailure);

  document.addEventListener(
    "paste",
    (event) => {
      const { files, types } = event.clipboardData;
      // A spreadsheet copies a picture of its cells along with their text.
      const isTyping = types.includes("text/plain") && event.target.matches("input, textarea");
      if (!files.length || isTyping || pasteTarget() !== root || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      root.scrollIntoView({ block: "nearest" });
      take(files);
    },
    { signal: listening.signal },
  );

  input.form.addEventListener(
    "edited",
    debounced(async () => {
      if (!input.value && root.offsetParent) {
        const response = await request(root.dataset.drawnUrl, { body: new URLSearchParams(new FormData(input.form)) });
        if (response?.ok) root.dataset.drawn = await response.text();
      }
      show();
    }, 400),
  );

  show();
  return () => listening.abort();
}
