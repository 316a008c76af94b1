import { toast } from "../toast.js";

export default function copy(root) {
  const field = root.querySelector("input");
  field.addEventListener("focus", () => field.select());
  root.querySelector("button").addEventListener("click", () => {
    field.select();
    // navigator.clipboard does not exist on a studio's plain-HTTP network.
    if (document.execCommand("copy")) toast(gettext("Copied."));
  });
}
