// Loads the next conflict while this one is read, and shows it once the server confirms the save.
// Until one is loaded, the form is an ordinary form.
const parse = async (reply) => new DOMParser().parseFromString(await reply.text(), "text/html");
const byId = (id, page = document) => page.getElementById(id);
let ready = null;

async function preload() {
  const shown = byId("case");
  ready = null;
  dispatchEvent(new Event("pageshow"));
  if (!shown.dataset.preload) return;
  const page = await fetch(shown.dataset.preload).then(parse, () => null);
  if (!page || shown !== byId("case") || !(ready = byId("case", page))) return;
  shown.dataset.next = ready.dataset.version;
  for (const picture of ready.querySelectorAll("img")) {
    Object.assign(new Image(), { referrerPolicy: "no-referrer", src: picture.src });
  }
}

function show(strip, next) {
  byId("strip").replaceWith(strip);
  byId("case").replaceWith(next);
  document.querySelector(".top [aria-current] .count")?.replaceChildren(strip.dataset.open);
  if (next.dataset.url !== location.pathname + location.search) history.pushState(null, "", next.dataset.url);
  document.title = next.dataset.title;
  scrollTo(0, 0);
  preload();
}

function complain(reason) {
  const textContent = reason ?? "The server did not confirm that answer. Reload the page to see whether it was saved.";
  const message = Object.assign(document.createElement("p"), { className: "message error", role: "alert", textContent });
  document.querySelector("#strip .grow").replaceChildren(message);
  dispatchEvent(new Event("pageshow"));
}

async function save(body) {
  const next = ready;
  const reply = await fetch(location.href, { method: "POST", body, headers: { "X-Preloaded": next.dataset.version } });
  if (reply.redirected) return location.assign(reply.url);
  if (reply.status === 204) return location.assign(reply.headers.get("Location"));
  // A refusal comes as a whole page, with the same conflict and the reason.
  const page = await parse(reply);
  if (!byId("strip", page)) return complain(byId("outage", page)?.textContent);
  show(byId("strip", page), reply.ok ? next : byId("case", page));
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || !ready || !form.matches(".review") || submitter?.hasAttribute("formaction")) return;
  event.preventDefault();
  save(new URLSearchParams(new FormData(form, submitter))).catch(() => complain());
});
addEventListener("popstate", () => location.pathname + location.search !== byId("case").dataset.url && location.reload());
preload();
