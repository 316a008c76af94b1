import { toast } from "../toast.js";

// The clipboard is closed to pages that are served without HTTPS, so the address is shown instead.
export async function copyLink(path) {
  const { href } = new URL(path, location.href);
  try {
    await navigator.clipboard.writeText(href);
    toast(gettext("Link copied."));
  } catch {
    toast(href);
  }
}

export default function (button) {
  button.addEventListener("click", () => copyLink(location.href));
}
