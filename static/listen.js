// One player for the page. YouTube hears of a visit only after a click on Play.
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function media({ clip, youtube }, title) {
  if (youtube) {
    const src = `https://www.youtube-nocookie.com/embed/${encodeURIComponent(youtube)}?autoplay=1`;
    return make("iframe", { title, allow: "autoplay; fullscreen", referrerPolicy: "origin", src });
  }
  const audio = make("audio", { controls: true, autoplay: true, src: clip });
  audio.onerror = () => audio.replaceWith(make("p", { textContent: "The file is missing or cannot be played." }));
  return audio;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button.listen");
  if (!button) return;
  document.querySelector(".player")?.remove();
  const player = make("aside", { className: "player card", ariaLabel: "Player" });
  const title = button.ariaLabel.replace(/^Play /, "");
  const close = make("button", { type: "button", textContent: "Close", onclick: () => (player.remove(), button.focus()) });
  player.appendChild(make("header")).append(make("b", { textContent: title }), close);
  player.append(media(button.dataset, title));
  // Inside the conflict on show, so that it stops when the next one comes.
  (document.getElementById("case") ?? document.querySelector("main")).append(player);
});
