// Runs a task for the latest state of things: never two at once, and once more if asked again meanwhile.
// An aborted request still costs the server its whole simulation, so typing waits its turn instead.
export function latestOnly(task) {
  let running = null;
  let askedAgain = false;

  async function run() {
    const own = (running = new AbortController());
    askedAgain = false;
    try {
      await task(own.signal);
    } finally {
      if (running === own) {
        running = null;
        if (askedAgain) run();
      }
    }
  }

  return {
    ask() {
      if (running) askedAgain = true;
      else run();
    },
    cancel() {
      running?.abort();
      [running, askedAgain] = [null, false];
    },
  };
}
