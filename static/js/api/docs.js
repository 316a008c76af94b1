import { csrfToken } from "../http.js";

export default async function (root) {
  // Deferred scripts that come after this module's loader may not have run yet.
  if (document.readyState !== "complete") await new Promise((loaded) => addEventListener("load", loaded));
  document.documentElement.classList.add("dark-mode");
  SwaggerUIBundle({
    domNode: root,
    url: root.dataset.url,
    deepLinking: true,
    docExpansion: "none",
    defaultModelsExpandDepth: 0,
    filter: true,
    tagsSorter: "alpha",
    validatorUrl: null,
    requestInterceptor(request) {
      request.headers["X-CSRFToken"] = csrfToken();
      return request;
    },
    showMutatedRequest: false,
  });
}
