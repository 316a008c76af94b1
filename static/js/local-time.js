// Puts a <time> in the reader's zone and the page's language. Without data-shows, only its tooltip changes.
const CLOCK = { hour: "2-digit", minute: "2-digit", hourCycle: "h23", timeZoneName: "short" };
const DAY = { year: "numeric", month: "short", day: "numeric" };
const format = (options) => new Intl.DateTimeFormat(document.documentElement.lang, options);
const FORMATS = { moment: format({ ...DAY, ...CLOCK }), day: format(DAY), clock: format(CLOCK) };
const IN_FULL = format({ dateStyle: "full", timeStyle: "long", hourCycle: "h23" });

export default function (time) {
  const at = new Date(time.dateTime);
  time.title = IN_FULL.format(at);
  if (time.dataset.shows) time.textContent = FORMATS[time.dataset.shows].format(at);
}
