// Strings among the children become text, never markup.
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (value !== false && value != null) made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...children.filter((child) => child != null && child !== false));
  return made;
}

// A copy of the form as the server drew it, without what has been typed since.
export function asDrawn(form) {
  const copy = form.cloneNode(true);
  copy.reset();
  return copy;
}

// The data of the first json_script block inside the root.
export function embeddedData(root) {
  return JSON.parse(root.querySelector('script[type="application/json"]').textContent);
}

export function colour(token) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${token}`).trim();
}

// Keeps one canvas pixel to one device pixel through resizing and zooming, and calls draw after each change.
export function keepSharp(canvas, draw) {
  const observer = new ResizeObserver(() => {
    const { width, height } = canvas.getBoundingClientRect();
    canvas.width = Math.max(1, Math.round(width * devicePixelRatio));
    canvas.height = Math.max(1, Math.round(height * devicePixelRatio));
    draw();
  });
  const observe = () => {
    observer.unobserve(canvas);
    observer.observe(canvas);
  };
  observe();
  window.addEventListener("resize", observe);
  return () => {
    observer.disconnect();
    window.removeEventListener("resize", observe);
  };
}

// Calls the action once the calls have paused.
export function debounced(action, milliseconds) {
  let timer;
  return (...given) => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds, ...given);
  };
}
