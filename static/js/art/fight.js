// The fitting dialog's fight: the record's own preview, with the saved sprite or the new one at the same moment.
import { request } from "../http.js";
import { createPlayer } from "../replay/player.js";
import { spriteUrl } from "./motion.js";

// `hashes` has the saved and the new sprite. `looks` gives the new one's frames and fit as they stand.
export function createFight(dialog, field, hashes, looks) {
  const root = dialog.querySelector("[data-fight]");
  const [problem, buttons] = [root.querySelector(".notice"), root.querySelectorAll("[data-shows]")];
  const player = createPlayer(root.querySelector("[data-player]"));
  const replays = {};
  let [shown, hasBegun] = ["new", false];

  async function fetchReplay(hash) {
    const body = new URLSearchParams(new FormData(field.closest("form")));
    body.set(field.querySelector("input").name, hash);
    const response = await request(dialog.dataset.replayUrl, { body });
    if (response?.ok) return response.json();
    const cause = response && new DOMParser().parseFromString(await response.text(), "text/html").body.textContent;
    problem.textContent = cause?.trim() || gettext("The fight could not be fetched.");
    return null;
  }

  async function show() {
    const wanted = shown;
    const replay = await (replays[wanted] ??= fetchReplay(hashes[wanted]));
    if (!replay) delete replays[wanted];
    if (wanted !== shown || !dialog.isConnected) return;
    const isTrial = ({ url }) => wanted === "new" && url === spriteUrl(hashes.new);
    const isAbsent = replay && wanted === "new" && !replay.pictures.some(isTrial);
    if (isAbsent) problem.textContent = gettext("Nothing in this fight uses this sprite.");
    problem.hidden = Boolean(replay) && !isAbsent;
    if (!replay) return;
    const pictures = replay.pictures.map((picture) => (isTrial(picture) ? { ...picture, ...looks() } : picture));
    await player.show({ ...replay, pictures }, { carryOn: hasBegun && !player.isOver });
    hasBegun = true;
    replays.saved ??= fetchReplay(hashes.saved);
    if (!dialog.isConnected) player.stop();
  }

  for (const button of buttons) {
    button.addEventListener("click", () => {
      shown = button.dataset.shows;
      for (const each of buttons) each.ariaPressed = String(each === button);
      show();
    });
  }
  return { show, stop: player.stop };
}
