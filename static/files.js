// The server hangs up on files past its limit, and a browser would show that without the reason.
function checkFiles(input) {
  const { mostFiles, mostMegabytes } = input.dataset;
  const bytes = [...input.files].reduce((sum, file) => sum + file.size, 0);
  const tooMany = input.files.length > mostFiles && `Choose at most ${mostFiles} files at a time.`;
  const tooLarge = bytes > mostMegabytes * 1e6 && `The files may have ${Number(mostMegabytes).toLocaleString("en")} MB in all.`;
  const fault = tooMany || tooLarge || "";
  input.setCustomValidity(fault);
  // Or a file that is cut down and chosen again would count as no change.
  if (fault) input.value = "";
  return fault;
}

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-most-files]:not(.unseen)") && checkFiles(target)) target.reportValidity();
});
