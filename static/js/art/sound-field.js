// A sound in a form: drop or pick a file, and its hash goes into the hidden input.
import { store } from "../editor/inputs.js";
import { request } from "../http.js";
import { acceptDrops, acceptPicks } from "./intake.js";
import { soundButton } from "./sound.js";

// Resolves to { hash } or { detail }, or to nothing after a failure that the user has been told of.
export async function uploadSound(file, mostBytes) {
  if (file.size > mostBytes) {
    const limit = interpolate(gettext("A sound may be at most %(size)s MiB."), { size: mostBytes / 2 ** 20 }, true);
    return { detail: `${file.name}: ${limit}` };
  }
  const body = new FormData();
  body.append("file", file);
  return (await request("/api/v1/sounds", { body }))?.json();
}

export default function (root) {
  const [input, picker] = root.querySelectorAll("input");
  const [listen, pick, remover] = root.querySelectorAll("button");
  const [player, problem] = [soundButton(listen), root.querySelector(".errorlist")];
  const complain = (text = "") => Object.assign(problem, { hidden: !text, textContent: text });
  let latest;

  function show() {
    listen.hidden = remover.hidden = !input.value;
    if (input.value) player.show(`/sounds/${input.value}.ogg`).catch(({ message }) => complain(message));
    else player.hush();
  }

  function choose(hash) {
    complain();
    store(input, hash);
    input.dispatchEvent(new Event("chosen", { bubbles: true }));
    show();
  }

  async function take([file]) {
    [latest, root.ariaBusy] = [file, "true"];
    const answer = await uploadSound(file, Number(root.dataset.mostBytes));
    if (latest !== file) return;
    root.ariaBusy = null;
    if (answer?.hash) choose(answer.hash);
    else complain(answer?.detail);
  }

  acceptDrops(
    root,
    () => root,
    (transfer) => take(transfer.files),
  );
  acceptPicks(pick, picker, take);
  remover.addEventListener("click", () => {
    latest = root.ariaBusy = null;
    choose("");
    pick.focus();
  });
  input.addEventListener("refilled", show);
  show();
  return player.hush;
}
