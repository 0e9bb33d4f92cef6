// The form works without this script, which answers as you type and keeps the address in step.
import { report, savePicture, copyLink, uploadOrder } from "./files.js";
import { noteEdit, noteSubmit, visit } from "./visits.js";

const TYPING_PAUSE = 350;
const form = document.querySelector("form");
const byId = (id) => document.getElementById(id);
let pause, request;
let answering = Promise.resolve();

// Other views' fields stay in the address. A folded deal, or sides that it hides, do not.
function address() {
  const fields = new URLSearchParams(location.search);
  for (const { name } of form.elements) fields.delete(name);
  for (const [name, text] of new FormData(form)) if (text) fields.set(name, text);
  if (!byId("deal")?.open && byId("legs")) fields.delete("legs");
  // Without its draft, a link would mean another trade next year.
  if (!fields.has("season")) fields.set("season", form.dataset.season);
  return `./?${fields}`;
}

function answerSoon(delay) {
  clearTimeout(pause);
  request?.abort();
  byId("answer").ariaBusy = "true";
  pause = setTimeout(answerNow, delay);
}

function answerNow() {
  clearTimeout(pause);
  request?.abort();
  pause = undefined;
  request = new AbortController();
  byId("answer").ariaBusy = "true";
  return (answering = load(address(), request.signal));
}

async function load(url, signal) {
  try {
    const response = await fetch(url, { signal });
    const text = await response.text();
    if (!response.ok) return fail(url, text);
    visit(url, byId("answer").hasAttribute("data-answered"));
    show(new DOMParser().parseFromString(text, "text/html"));
  } catch (error) {
    if (error.name !== "AbortError") fail(url, "No answer came. Is pickworth serve still running?");
  }
}

// An old answer must never stand under a new question.
function fail(url, message) {
  visit(url, byId("answer").hasAttribute("data-answered"));
  byId("answer").replaceChildren();
  byId("answer").ariaBusy = null;
  report(message);
}

function show(page) {
  const focused = document.activeElement.id;
  const scrolled = [...document.querySelectorAll(".scroll")].map((box) => [box.id, box.scrollLeft]);
  for (const { id } of document.querySelectorAll("#answer details[open]")) {
    page.getElementById(id)?.setAttribute("open", "");
  }
  document.title = page.title;
  report("");
  for (const old of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(old.id);
    if (!old.isEqualNode(fresh)) old.replaceWith(fresh.cloneNode(true));
  }
  for (const field of form.querySelectorAll("[aria-invalid]")) {
    field.ariaInvalid = page.getElementById(field.id).ariaInvalid;
    if (field.ariaInvalid === "true" && field.id !== "legs") field.closest("details")?.setAttribute("open", "");
  }
  for (const [id, left] of scrolled) byId(id)?.scrollTo({ left });
  if (document.activeElement === document.body) byId(focused)?.focus({ preventScroll: true });
  const said = document.querySelectorAll("form .error, [data-say]");
  byId("spoken").textContent = [...said].map((each) => each.textContent).join(" ").trim();
}

function edited(field, delay = 0) {
  noteEdit(field);
  answerSoon(delay);
}

function togglePick(button, pressed = button.ariaPressed !== "true") {
  const field = byId(button.closest("[data-side]").dataset.side);
  const words = field.value.split(/\s+/).filter(Boolean);
  const at = words.findIndex((word) => word.replace(/,$/, "") === button.value);
  if (pressed) words.push(button.value);
  else if (at >= 0) words.splice(at, 1);
  button.ariaPressed = String(pressed);
  field.value = words.join(" ");
  edited(field);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  answerNow().then(noteSubmit);
});

form.addEventListener("input", ({ target }) => {
  const [slider, keepRate] = [byId("slider"), byId("keep_rate")];
  if (target.id === "upload") {
    const season = new URLSearchParams(address().slice(3)).get("season");
    return uploadOrder(target, byId("order"), season).then((read) => read && edited(byId("order")));
  }
  if (target === slider) keepRate.value = slider.value;
  if (target === keepRate) slider.value = keepRate.value || parseFloat(keepRate.placeholder);
  // Another team does not hold the picks that were clicked.
  for (const button of target.matches("select") ? pressedBeside(target) : []) togglePick(button, false);
  edited(target, target.matches("[type=text], textarea") ? TYPING_PAUSE : 30);
});

function pressedBeside(select) {
  return select.closest(".side")?.querySelectorAll("[aria-pressed=true]") ?? [];
}

byId("deal")?.addEventListener("toggle", ({ target }) => {
  if (byId("sides").disabled === target.open) return;
  byId("sides").disabled = target.open;
  edited(byId("legs"));
});

document.addEventListener("click", async (event) => {
  let control = event.target.closest("#views a, #answer a, #answer button, .picks button");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (control.matches(".picks button")) return togglePick(control);
  if (control.dataset.sort) {
    event.preventDefault();
    form.elements.sort.value = control.dataset.sort;
    return answerNow();
  }
  // A quick click must act on what has just been typed, not on the answer before it.
  if (byId("answer").ariaBusy) {
    event.preventDefault();
    await (pause ? answerNow() : answering);
    if (byId(control.id)) byId(control.id).click();
    else if (control.id) report("That belonged to the answer before this one, so nothing was saved.");
  } else if (control.dataset.png) savePicture(control.dataset.png);
  else if ("copy" in control.dataset) copyLink(control);
});

addEventListener("popstate", () => location.reload());
if (location.search) history.replaceState(null, "", address());
