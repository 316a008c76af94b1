// Keeps a preview in step with #record-form and its own controls. It only ever reads the form.
import { lineChart } from "../charts.js";
import { debounced } from "../dom.js";
import { request } from "../http.js";
import { copyLink } from "../replay/copy-link.js";
import { createPlayer } from "../replay/player.js";
import { toast } from "../toast.js";
import { enableAiming } from "./aim.js";
import { createControls } from "./controls.js";
import { latestOnly } from "./latest.js";

const TYPING_PAUSE_MS = 90;
// Longer, so that the replay changes once for a number and not once for each digit.
const REPLAY_PAUSE_MS = 400;

function parsed(html) {
  return document.createRange().createContextualFragment(html);
}

export default function (root) {
  const part = (name) => root.querySelector(`[data-${name}]`);
  const form = root.dataset.topic === "matchup" ? null : document.getElementById("record-form");
  const formText = () => String(new URLSearchParams(form ? new FormData(form) : ""));
  const player = createPlayer(part("player"));
  const controls = createControls(root, () => form?.elements._uid?.value, optionChanged);
  const drawArrows = enableAiming(
    player,
    () => ["angle_a", "angle_b"].map(controls.input),
    () => controls.view === "aim",
  );
  let { baseline } = root.dataset;
  let [charts, pick, listsAreStale, editCount] = [[], null, true, 0];
  // What the figures on show were made from, and what the player is showing.
  let reported, watched;
  // A trait may need a gun or a deck on either side, so the server picks again the builds that the user has not.
  let wantsBuilds = false;

  function showProblem(message, { canRetry = false } = {}) {
    const problem = part("problem");
    problem.hidden = !message;
    problem.firstElementChild.replaceChildren(message);
    problem.lastElementChild.hidden = !canRetry;
  }

  function send(url, { options, body }, signal) {
    return request(`${url}?${new URLSearchParams(options)}`, {
      body: body ? new URLSearchParams(body) : undefined,
      signal,
      onWait: showProblem,
    });
  }

  function current() {
    return {
      options: controls.values(),
      body: form && formText() + (baseline ? `&${new URLSearchParams({ baseline })}` : ""),
    };
  }

  // Resolves to the answer as a fragment, or shows why there is none.
  async function fetchFragment(url, asked, signal) {
    const response = await send(url, asked, signal);
    const html = await response?.text().catch(() => null);
    if (signal.aborted) return null;
    const isGood = Boolean(response?.ok && html);
    showProblem(isGood ? "" : html ? parsed(html) : gettext("The preview is out of date."), { canRetry: !html });
    return isGood ? parsed(html) : null;
  }

  function showReport(report) {
    const scrolled = part("keeps-scroll")?.scrollTop;
    const pickHadFocus = document.activeElement.matches("[data-pick]");
    charts.forEach((chart) => chart.destroy());
    for (const piece of report.querySelectorAll("[data-part]")) {
      const place = root.querySelector(`[data-part="${piece.dataset.part}"]`);
      place.replaceChildren(...piece.childNodes);
      place.dispatchEvent(new Event("htmx:load", { bubbles: true }));
    }
    charts = [...root.querySelectorAll("[data-chart]")].map((host) => lineChart(host, JSON.parse(host.dataset.chart)));
    if (scrolled) part("keeps-scroll")?.scrollTo(0, scrolled);
    const chosen = markPick();
    if (pickHadFocus) chosen?.focus();
  }

  function markPick() {
    const buttons = [...root.querySelectorAll("[data-pick]")];
    const chosen = buttons.find((button) => button.dataset.pick === pick) ?? buttons[0];
    for (const button of buttons) button.ariaPressed = String(button === chosen);
    return chosen;
  }

  async function refreshReport(signal) {
    const readsLists = listsAreStale;
    if (readsLists) {
      const [asked, choosesBuilds] = [current(), wantsBuilds];
      const lists = await fetchFragment(
        root.dataset.choicesUrl,
        { ...asked, options: { ...asked.options, ...(choosesBuilds && controls.unpicked()), find: controls.search } },
        signal,
      );
      if (!lists) return;
      controls.draw(lists);
      listsAreStale = wantsBuilds = wantsBuilds && !choosesBuilds;
    }
    const asked = current();
    const report = (await fetchFragment(root.dataset.reportUrl, asked, signal))?.firstElementChild;
    if (!report) {
      // A choice may have been deleted since the lists were read. Reading them again says so and takes another.
      if (!signal.aborted && !readsLists && part("missing")) {
        listsAreStale = true;
        outdate(reports.ask);
      }
      return;
    }
    const isSameSetting = JSON.stringify(asked.options) === JSON.stringify(reported?.options);
    reported = { ...asked, ...report.dataset };
    showReport(report);
    if (isSameSetting) askReplaySoon();
    else replays.ask();
  }

  const reports = latestOnly(async (signal) => {
    const editsSeen = editCount;
    await refreshReport(signal);
    if (!signal.aborted && editsSeen === editCount) root.ariaBusy = "false";
  });

  const replays = latestOnly(async (signal) => {
    const { options, body, scene, looks } = reported;
    const wanted = { options: { ...options, index: markPick()?.dataset.index ?? 0 }, body, scene, looks };
    const isSameLaunch = JSON.stringify(wanted.options) === JSON.stringify(watched?.options);
    if (isSameLaunch && looks === watched.looks) return;
    const response = await send(root.dataset.replayUrl, wanted, signal);
    const replay = response?.ok && (await response.json().catch(() => null));
    if (!replay || signal.aborted) return;
    // A new name or picture never restarts the fight. New numbers restart it only if it is over.
    await player.show(replay, { carryOn: isSameLaunch && (scene === watched.scene || !player.isOver) });
    player.overlay = options.view === "aim" ? drawArrows : null;
    watched = wanted;
    part("saved-link").hidden = true;
  });

  const askReportSoon = debounced(reports.ask, TYPING_PAUSE_MS);
  const askReplaySoon = debounced(() => root.ariaBusy === "true" || replays.ask(), REPLAY_PAUSE_MS);

  function outdate(ask = askReportSoon) {
    editCount++;
    root.ariaBusy = "true";
    ask();
  }

  function optionChanged(name) {
    listsAreStale ||= ["find", "content", "map"].includes(name);
    if (name === "view") reports.cancel();
    outdate(["view", "angle_a", "angle_b"].includes(name) ? reports.ask : askReportSoon);
  }

  async function saveReplay() {
    if (!watched) return;
    const response = await send(root.dataset.saveUrl, {
      options: { ...watched.options, scene: watched.scene },
      body: watched.body || "save",
    });
    if (response?.ok) {
      const { url } = await response.json();
      Object.assign(part("saved-link"), { href: url, hidden: false });
      copyLink(url);
    } else if (response) {
      toast(parsed(await response.text()).textContent.trim(), "warning");
      outdate();
    }
  }

  root.addEventListener("click", ({ target }) => {
    const { pick: picked, seekTo, save, openView } = target.closest("button")?.dataset ?? {};
    if (seekTo) player.hold(Number(seekTo));
    if (openView) controls.open(openView);
    if (save !== undefined) saveReplay();
    if (!picked) return;
    pick = picked;
    markPick();
    player.hold(0);
    player.play();
    replays.ask();
  });
  part("problem").lastElementChild.addEventListener("click", () => outdate());
  form?.addEventListener("edited", () => outdate());
  form?.addEventListener("refitted", () => {
    listsAreStale = wantsBuilds = true;
  });
  form?.addEventListener("saved", () => {
    if (root.dataset.topic === "loadout") baseline = formText();
    controls.carryOver();
    outdate();
  });
  outdate(reports.ask);
  return player.stop;
}
