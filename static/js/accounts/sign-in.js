// A page may have put its filters or choices in its address since the link was drawn.
export default function (link) {
  link.addEventListener("click", () => {
    const [page] = new URLSearchParams(link.search).get("next")?.split("?") ?? [];
    if (page === location.pathname) link.search = new URLSearchParams({ next: page + location.search });
  });
}
