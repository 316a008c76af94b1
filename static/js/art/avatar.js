// An image that is dropped on the form, or pasted anywhere, is uploaded as if it had been picked.
import { acceptDrops } from "./intake.js";

export default function (form) {
  function send({ files }) {
    if (!files.length) return;
    form.elements.image.files = files;
    form.requestSubmit();
  }
  acceptDrops(form, () => form, send);
  document.addEventListener(
    "paste",
    ({ clipboardData }) => clipboardData.types.includes("text/plain") || send(clipboardData),
  );
}
