// Moving through the slides, and making each fill the screen.
const byId = id => document.getElementById(id);
const slides = [...document.querySelectorAll(".slide")];
const stepsOf = slide => [...slide.querySelectorAll(".step")];
let at = 0, shown = 0;

function go(slide, steps = 0) {
  if (!slides[slide]) return;
  if (slide !== at) document.activeElement.blur();
  byId("zoom").ariaPressed = false;
  [at, shown] = [slide, steps];
  slides.forEach((each, i) => each.classList.toggle("current", i === at));
  const all = stepsOf(slides[at]);
  all.forEach((step, i) => step.classList.toggle("shown", i < shown));
  slides[at].querySelectorAll("details").forEach(option => option.open = false);
  const next = byId("next"), answerIsNext = all[shown]?.matches(".answer");
  next.textContent = answerIsNext ? next.dataset.reveal : next.dataset.next;
  next.classList.toggle("reveals", !!answerIsNext);
  next.disabled = at === slides.length - 1 && shown === all.length;
  byId("zoom").hidden = !slides[at].matches(".live");
  byId("back").disabled = at === 0;
  byId("position").textContent = `${at + 1} / ${slides.length}`;
  document.querySelector("#bar progress").value = at + 1;
  // The address keeps the place through a reload, and does not show the class the token.
  history.replaceState(null, "", `${location.pathname}#${at + 1}`);
  fit();
}

const forward = () => shown < stepsOf(slides[at]).length ? go(at, shown + 1) : go(at + 1);
const back = () => shown ? go(at, shown - 1) : at && go(at - 1, stepsOf(slides[at - 1]).length);

function fit() {
  const words = slides[at].querySelector(".words"), widget = slides[at].querySelector(".widget");
  const body = words.querySelector(".body");
  const overflows = () => words.scrollHeight > words.clientHeight + 1 || body.scrollWidth > body.clientWidth + 1;
  for (let size = 1; size > 0.45; size -= 0.025) {
    words.style.setProperty("--fit", size);
    if (!overflows()) break;
  }
  if (!widget?.offsetHeight) return;
  // An explorer fits whole. The workbench is a long form, and scrolls.
  const stage = widget.parentElement, across = stage.clientWidth / widget.offsetWidth;
  const scrolls = slides[at].matches(".workbench");
  const scale = scrolls ? across : Math.min(across, stage.clientHeight / widget.offsetHeight);
  const left = (stage.clientWidth - scale * widget.offsetWidth) / 2;
  const top = scrolls ? 0 : (stage.clientHeight - scale * widget.offsetHeight) / 2;
  widget.style.transform = `translate(${left}px, ${top}px) scale(${scale})`;
}

// Formulas, fonts and widgets arrive late, and change the size of what holds them.
const resizing = new ResizeObserver(() => requestAnimationFrame(fit));
document.querySelectorAll("#deck, .body > *").forEach(element => resizing.observe(element));

function place(slide) {
  byId(`stage-${slide}`).append(byId(`widget-${slide}`));
  resizing.observe(byId(`widget-${slide}`));
}

// Voilà calls this while a cell is slow.
function voila_heartbeat() {}

addEventListener("keydown", event => {
  if (event.ctrlKey || event.metaKey || event.altKey || byId("contents").open) return;
  // A clicker sends PageDown and PageUp, which must work even just after a drag.
  const keys = {PageDown: forward, PageUp: back};
  if (!event.target.closest("[role=slider], input, select, textarea, [contenteditable]")) {
    Object.assign(keys, {ArrowRight: forward, ArrowDown: forward, ArrowLeft: back, ArrowUp: back});
    Object.assign(keys, {Home: () => go(0), End: () => go(slides.length - 1)});
  }
  if (event.target === document.body) keys[" "] = forward;
  if (!keys[event.key]) return;
  event.preventDefault();
  event.stopPropagation();
  keys[event.key]();
}, true);

byId("next").onclick = forward;
byId("back").onclick = back;
byId("zoom").onclick = () => {
  byId("zoom").ariaPressed = byId("zoom").ariaPressed !== "true";
  fit();
};
byId("full").onclick = () => document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
byId("open-contents").onclick = () => {
  byId("contents").showModal();
  byId("contents").children[at].focus();
};
byId("contents").onclick = event => {
  byId("contents").close();
  const chosen = event.target.closest("button");
  if (chosen) go(Number(chosen.value));
};
onhashchange = () => go(Number(location.hash.slice(1)) - 1);
go(slides[location.hash.slice(1) - 1] ? location.hash.slice(1) - 1 : 0);
