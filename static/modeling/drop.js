// Files that are chosen, or dropped anywhere on the page, are sent at once.
(() => {
  const zone = document.querySelector(".drop");
  const input = zone.querySelector("input");

  function send() {
    if (!input.files.length) return;
    const fault = checkFiles(input);
    const alert = input.form.querySelector("[role=alert]");
    alert.textContent = fault;
    alert.hidden = !fault;
    if (fault) return;
    zone.querySelector("[role=status]").textContent = "Listening…";
    input.form.submit();
  }

  input.addEventListener("change", send);
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  document.addEventListener("dragleave", () => zone.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    input.files = event.dataTransfer.files;
    send();
  });
})();
