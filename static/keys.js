// An element with data-key is worked by that key, which the page prints on it.
const FIELDS = "input:not([type=hidden]), textarea, select";
const TYPING = "input:not([type=checkbox]), textarea, select";

// Until the server has answered, a second key must not decide anything.
let waiting = false;
addEventListener("pageshow", () => (waiting = false));
document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (waiting || (question && !confirm(question))) return event.preventDefault();
  waiting = true;
  setTimeout(() => (waiting = false), 5000);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    document.querySelectorAll("details.menu").forEach((menu) => (menu.open = false));
    return document.activeElement.blur();
  }
  if (event.key === "Enter" && event.target.matches("details.choice input")) {
    event.preventDefault();
    return event.target.closest("details").querySelector("button").click();
  }
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || waiting) return;
  if (event.target.matches(TYPING)) return;
  const target = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!target) return;
  event.preventDefault();
  if (target.matches(FIELDS)) return target.focus();
  target.click();
  if (target.matches("summary")) target.parentElement.querySelector(`${FIELDS}, button`)?.focus();
});

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll("details.menu[open]")) menu.open = menu.contains(event.target);
});

// Arrow keys change a closed list too, so only a choice made with the pointer submits at once.
let pointing = false;
addEventListener("pointerdown", () => (pointing = true));
addEventListener("keydown", () => (pointing = false));
document.addEventListener("change", (event) => {
  if (pointing && event.target.matches("[data-submit-on-change] select")) event.target.form.requestSubmit();
});
