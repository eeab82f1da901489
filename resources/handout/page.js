"use strict";

function workSlider(step, slider) {
  const input = slider.querySelector("input");
  const reset = slider.querySelector("button");
  const own = Number(input.defaultValue);
  // A frame is a patch over the step's own picture.
  const template = step.querySelector("template");
  const frames = template.content.children;
  const patch = document.importNode(frames[own], true);
  template.before(patch);

  function describe() {
    input.setAttribute("aria-valuetext", slider.querySelector("output").textContent);
    reset.setAttribute("aria-disabled", input.valueAsNumber === own);
  }

  function show() {
    const [narrow, wide] = frames[input.valueAsNumber].children;
    patch.children[0].srcset = narrow.getAttribute("srcset");
    patch.children[1].src = wide.getAttribute("src");
    for (const words of step.querySelectorAll("[data-frames]")) {
      words.textContent = JSON.parse(words.dataset.frames)[input.valueAsNumber];
    }
    describe();
  }

  input.addEventListener("input", show);
  reset.addEventListener("click", () => {
    input.value = own;
    show();
  });
  describe();
}

// Reads 0.5, 0,5, −2, 1/8, 1e-3, 12,345 and 1.5×10⁻⁸, in full-width characters too. Otherwise NaN.
function numberIn(text) {
  const plain = text
    .replace(/[⁻⁰¹²³⁴-⁹]+/g, "^$&")
    .normalize("NFKC")
    .replace(/\s/g, "")
    .replace(/−/g, "-")
    .replace(/。/g, ".")
    .replace(/^([-+]?)10\^/, "$11e")
    .replace(/[×x*]10\^/, "e")
    .replace(/^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/, (grouped) => grouped.replace(/,/g, ""))
    .replace(/,/g, ".");
  const parts = plain.split("/");
  const isNumber = (part) => /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(part);
  return parts.length <= 2 && parts.every(isNumber) ? parts[0] / (parts[1] ?? 1) : NaN;
}

function verdictOn(form) {
  if (form.dataset.answer === undefined) {
    return form.querySelector(":checked")?.value ?? "none";
  }
  const given = numberIn(form.querySelector("input").value);
  if (!Number.isFinite(given)) return "none";
  return Math.abs(given - form.dataset.answer) <= Number(form.dataset.tolerance) ? "right" : "wrong";
}

function workExercise(form) {
  function show(name) {
    for (const verdict of form.querySelectorAll("[data-verdict]")) {
      verdict.hidden = verdict.dataset.verdict !== name;
    }
  }

  form.addEventListener("input", () => show(null));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    show(verdictOn(form));
  });
}

// Without this, a term is a link to its entry in the glossary.
function workTerms() {
  const tip = Object.assign(document.createElement("div"), { id: "tip", hidden: true });
  tip.setAttribute("role", "tooltip");
  document.body.append(tip);
  const hide = () => (tip.hidden = true);

  function show(term) {
    const [name, meaning] = document.querySelector(term.hash).children;
    const heading = Object.assign(document.createElement("strong"), { textContent: name.textContent });
    tip.replaceChildren(heading, meaning.textContent);
    tip.hidden = false;
    const place = term.getBoundingClientRect();
    const { clientWidth, clientHeight } = document.documentElement;
    const fitsBelow = place.bottom + 6 + tip.offsetHeight < clientHeight;
    tip.style.left = `${Math.max(8, Math.min(place.left, clientWidth - tip.offsetWidth - 8))}px`;
    tip.style.top = `${scrollY + (fitsBelow ? place.bottom + 6 : place.top - 6 - tip.offsetHeight)}px`;
  }

  for (const term of document.querySelectorAll(".term")) {
    term.setAttribute("aria-describedby", term.hash.slice(1));
    for (const name of ["mouseenter", "focus"]) term.addEventListener(name, () => show(term));
    for (const name of ["mouseleave", "blur"]) term.addEventListener(name, hide);
    term.addEventListener("click", (event) => {
      event.preventDefault();
      show(term);
    });
  }
  document.addEventListener("pointerdown", (event) => event.target.closest(".term") || hide());
  document.addEventListener("keydown", (event) => event.key === "Escape" && hide());
  addEventListener("resize", hide);
}

document.documentElement.classList.add("live");
document.querySelectorAll(".slider").forEach((slider) => workSlider(slider.closest(".step"), slider));
document.querySelectorAll(".exercise").forEach(workExercise);
workTerms();
