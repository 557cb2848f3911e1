// Draws each figure from the JSON that follows it. "$name" stands for the theme's colour --name.
(() => {
  // The pages' policy refuses a style attribute, but allows the same style set from a script.
  SVGElement.prototype.setAttribute = function (name, value) {
    if (name === "style") this.style.cssText = value;
    else Element.prototype.setAttribute.call(this, name, value);
  };

  function colour(name) {
    // Only a computed style resolves light-dark().
    const probe = document.body.appendChild(document.createElement("i"));
    probe.style.color = `var(--${name})`;
    const resolved = getComputedStyle(probe).color;
    probe.remove();
    return resolved;
  }

  function draw(plot) {
    const { data, layout } = JSON.parse(plot.nextElementSibling.textContent, (key, value) =>
      key === "color" ? colour(value.slice(1)) : value,
    );
    const axis = { gridcolor: colour("line"), zeroline: false, automargin: true };
    const theme = {
      paper_bgcolor: "transparent",
      plot_bgcolor: "transparent",
      font: { color: colour("quiet"), family: getComputedStyle(plot).fontFamily, size: 12 },
      margin: { l: 48, r: 16, t: 30, b: 40 },
      legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
      xaxis: axis,
      yaxis: axis,
    };
    const options = { displayModeBar: false, responsive: true, showTips: false };
    Plotly.react(plot, data, { ...layout, template: { layout: theme } }, options);
  }

  const drawAll = () => document.querySelectorAll(".plot").forEach(draw);
  drawAll();
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawAll);
  new MutationObserver(drawAll).observe(document.documentElement, { attributeFilter: ["data-theme"] });
})();
