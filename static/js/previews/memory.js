// Where a preview's choices are remembered.
const STORED = "preview";
const SHARED = ["b", "map", "against"];

// The matchup page keeps everything in its address, defaults too, so that a link gives the same fight.
function inAddress() {
  const write = (values) => history.replaceState(null, "", `?${new URLSearchParams(values)}`);
  return {
    recall: () => Object.fromEntries(new URLSearchParams(location.search)),
    picked: () => [],
    keep: (_name, values) => write(values),
    // A link that could not be followed stays as it came: signing in may put it right.
    correct: (values, gone) => gone.length || write(values),
  };
}

// Beside an editor, the tab, opponent, map and other side that the user chose follow them from record to record.
function inSession(topic) {
  const stored = () => JSON.parse(sessionStorage.getItem(STORED) ?? "{}");
  const store = (changes) => sessionStorage.setItem(STORED, JSON.stringify({ ...stored(), ...changes }));
  const keys = { view: `view ${topic}`, ...Object.fromEntries(SHARED.map((name) => [name, name])) };
  return {
    recall(record) {
      const { carried, ...chosen } = stored();
      store({ carried: null });
      const kept = Object.entries(keys)
        .filter(([, key]) => chosen[key])
        .map(([name, key]) => [name, chosen[key]]);
      return { ...(record && carried?.record === record && carried.values), ...Object.fromEntries(kept) };
    },
    picked: () => SHARED.filter((name) => stored()[name]),
    keep: (name, values) => name in keys && store({ [keys[name]]: values[name] }),
    // Follows a renamed choice, and forgets one that is gone.
    correct(values, gone) {
      for (const name of this.picked()) store({ [name]: gone.includes(name) ? "" : (values[name] ?? stored()[name]) });
    },
    carry: (record, values) => store({ carried: { record, values } }),
  };
}

export function memoryOf(topic) {
  return topic === "matchup" ? inAddress() : inSession(topic);
}
